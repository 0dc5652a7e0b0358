-- Words for an error that is not a string: `{code = 1}`. It is run once the cart has failed.
local MOST_ENTRIES, DEEPEST = 12, 3

local function describe(value, depth)
    if type(value) == "string" then
        return (string.gsub(string.format("%q", string.sub(value, 1, 200)), "\n", "n"))
    end
    local own = tostring(value)
    if type(value) ~= "table" or string.sub(own, 1, 9) ~= "table: 0x" then return own end
    if depth > DEEPEST then return "{...}" end
    local items, fields = {}, {}
    for key, entry in next, value do
        if #items + #fields == MOST_ENTRIES then
            table.insert(fields, "...")
            break
        end
        local shown = describe(entry, depth + 1)
        if key == #items + 1 then
            table.insert(items, shown)
        elseif type(key) == "string" and string.match(string.sub(key, 1, 200), "^[%a_][%w_]*$") then
            table.insert(fields, `{string.sub(key, 1, 200)} = {shown}`)
        else
            table.insert(fields, `[{describe(key, depth + 1)}] = {shown}`)
        end
    end
    table.sort(fields, function(a, b) return a ~= "..." and (b == "..." or a < b) end)
    return "{" .. table.concat(table.move(fields, 1, #fields, #items + 1, items), ", ") .. "}"
end

return function(value) return describe(value, 1) end
