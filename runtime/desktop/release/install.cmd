@echo off
rem Puts Typein in the Start menu, and has it open .cart files, for this user. It runs from where it
rem is now, so move this folder first. `install --remove` undoes it. Your carts and saves stay.
setlocal
set "PROGRAM=%~dp0typein.exe"
set "CLASSES=HKCU\Software\Classes"
set "SHORTCUT=%APPDATA%\Microsoft\Windows\Start Menu\Programs\Typein.lnk"
if "%~1"=="--remove" goto remove
if not exist "%PROGRAM%" goto unpack

reg add "%CLASSES%\.cart" /ve /d Typein.cart /f >nul
reg add "%CLASSES%\Typein.cart" /ve /d "Typein cart" /f >nul
reg add "%CLASSES%\Typein.cart\DefaultIcon" /ve /d "%PROGRAM%,1" /f >nul
reg add "%CLASSES%\Typein.cart\shell\open\command" /ve /d "\"%PROGRAM%\" \"%%1\"" /f >nul
reg add "%CLASSES%\Typein.cart\shell\edit\command" /ve /d "\"%PROGRAM%\" edit \"%%1\"" /f >nul
powershell -NoProfile -Command "$link = (New-Object -ComObject WScript.Shell).CreateShortcut($env:SHORTCUT); $link.TargetPath = $env:PROGRAM; $link.Save()"
echo Typein is now in the Start menu, and opens .cart files.
goto done

:unpack
echo Unpack the ZIP file first, and then run this from the folder that it makes.
goto done

:remove
reg delete "%CLASSES%\.cart" /ve /f >nul
reg delete "%CLASSES%\Typein.cart" /f >nul
if exist "%SHORTCUT%" del "%SHORTCUT%"
echo Removed Typein from the Start menu, and from .cart files.

:done
pause
