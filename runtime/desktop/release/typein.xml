<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="text/x-typein-cart">
    <comment>Typein cart</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.cart"/>
  </mime-type>
</mime-info>
