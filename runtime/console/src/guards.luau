-- A cart can be stopped in Lua code, at a step of a pattern match, and as a standard function
-- begins. These few could run for hours without reaching any of them.
local is_native = ...

-- A search costs up to the text's length times the pattern's.
for _, name in {"find", "gmatch", "gsub", "match", "split"} do
    local search = string[name]
    string[name] = function(text, pattern, ...)
        if type(text) == "string" and type(pattern) == "string" and #text * #pattern > 2 ^ 30 then
            error(`string.{name}: this text and pattern are too long to search together`, 2)
        end
        return search(text, pattern, ...)
    end
end

local sort = table.sort
function table.sort(list, before)
    if type(before) == "function" and is_native(before) then
        sort(list, function(a, b) return before(a, b) end)
    elseif before == nil and type(list) == "table" and type(rawget(list, 1)) ~= "number" then
        sort(list, function(a, b) return a < b end)
    else
        sort(list, before)
    end
end

function table.foreach(items, action)
    for key, value in next, items do
        local result = action(key, value)
        if result ~= nil then return result end
    end
end

function table.foreachi(list, action)
    for index = 1, rawlen(list) do
        local result = action(index, rawget(list, index))
        if result ~= nil then return result end
    end
end
