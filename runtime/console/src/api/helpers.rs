//! Numbers, lists and overlaps. These run as Lua, which Luau compiles along with the cart.

use mlua::{Table, Value};

declare! {
    /// Angles are in radians. Luau's `math`, `string`, `table`, `bit32`, `buffer`, `utf8`,
    /// `vector` and `coroutine` libraries are there too.
    group "Helpers";

    /// A random number from 0 up to, but not including, `limit`. Given a list, one of its items.
    #[example = "print(flr(rnd(6)) + 1)\nprint(rnd({\"heads\", \"tails\"}))"]
    fn rnd(limit: Value = 1) -> Value { lua r#"
        if type(limit) == "table" then
            return if #limit > 0 then limit[math.random(#limit)] else nil
        end
        local size = tonumber(limit)
        if not size then
            error(wrong_type("rnd", 0, "number or a table", limit), 2)
        end
        return math.random() * size
    "# }

    /// Restarts `rnd` and `math.random` on the sequence that belongs to `seed`.
    #[example = "srand(7)\nprint(rnd())"]
    fn srand(seed: f64) { lua "math.randomseed(bit32.bxor(seed % 2^32, seed % 1 * 2^32) // 1 - 2^31)" }

    /// Rounds down.
    #[example = "print(flr(2.7))"]
    fn flr(x: f64) -> f64 { alias "math.floor" }

    /// Rounds up.
    #[example = "print(ceil(2.1))"]
    fn ceil(x: f64) -> f64 { alias "math.ceil" }

    /// The size of `x`, without its sign.
    #[example = "print(abs(-3))"]
    fn abs(x: f64) -> f64 { alias "math.abs" }

    /// The smaller of two numbers, or the smallest of more.
    #[example = "print(min(3, 8))"]
    fn min(a: f64, b: f64) -> f64 { alias "math.min" }

    /// The larger of two numbers, or the largest of more.
    #[example = "print(max(3, 8))"]
    fn max(a: f64, b: f64) -> f64 { alias "math.max" }

    /// The middle one of three numbers: the way to keep a number between two others.
    #[example = "x = 200\nx = mid(0, x, 159)"]
    fn mid(a: f64, b: f64, c: f64) -> f64 { lua "return math.max(math.min(a, b), math.min(math.max(a, b), c))" }

    /// -1, 0 or 1, as `x` is negative, zero or positive.
    #[example = "print(sgn(-40))"]
    fn sgn(x: f64) -> f64 { alias "math.sign" }

    /// The square root.
    #[example = "print(sqrt(3 * 3 + 4 * 4))"]
    fn sqrt(x: f64) -> f64 { alias "math.sqrt" }

    /// The sine.
    #[example = "function _draw() pset(80, 52 + 40 * sin(time())) end"]
    fn sin(angle: f64) -> f64 { alias "math.sin" }

    /// The cosine.
    #[example = "function _draw() pset(80 + 40 * cos(time()), 52) end"]
    fn cos(angle: f64) -> f64 { alias "math.cos" }

    /// The angle of the direction `x`, `y`. Note that `y` comes first.
    #[example = "print(atan2(1, 0))"]
    fn atan2(y: f64, x: f64) -> f64 { alias "math.atan2" }

    /// Puts `value` at the end of a list, or at `index`, and returns it.
    #[example = "stars = {}\nadd(stars, {x = 4, y = 9})"]
    fn add(list: Table, value: Value, index: Option<f64>) -> Value { lua r#"
        if index then
            table.insert(list, math.clamp(index // 1, 1, #list + 1), value)
        else
            table.insert(list, value)
        end
        return value
    "# }

    /// Takes the first `value` out of a list, closing the gap, and returns it; nil if it is not there.
    #[example = "fruit = {\"fig\", \"plum\"}\ndel(fruit, \"fig\")"]
    fn del(list: Table, value: Value) -> Value { lua r#"
        local index = value ~= nil and table.find(list, value)
        return if index then table.remove(list, index) else nil
    "# }

    /// Takes the item at `index`, or the last one, out of a list and returns it.
    #[example = "queue = {5, 6, 7}\nprint(deli(queue, 1))"]
    fn deli(list: Table, index: Option<f64>) -> Value { lua "return (table.remove(list, index or #list))" }

    /// For `for` loops: each item of a list in turn. The loop may use `add`, `del`, `deli`,
    /// `table.insert` and `table.remove` as it goes: it meets each item that stays just once, and any
    /// that is added further on.
    #[example = "ages = {3, 70, 9}\nfor age in all(ages) do\n  if age > 18 then del(ages, age) end\nend"]
    fn all(list: Table) -> Value { lua "return all_items(list)" }

    /// Calls `action` with each item of a list, as `all` gives them.
    #[example = "foreach({\"one\", \"two\"}, print)"]
    fn foreach(list: Table, action: mlua::Function) { lua "for item in api.all(list) do action(item) end" }

    /// Whether two boxes overlap, each given as a corner and a size. Boxes that only touch do not.
    #[example = "print(boxhit(0, 0, 8, 8, 6, 6, 8, 8))"]
    fn boxhit(x0: f64, y0: f64, w0: f64, h0: f64, x1: f64, y1: f64, w1: f64, h1: f64) -> bool {
        lua "return x0 < x1 + w1 and x1 < x0 + w0 and y0 < y1 + h1 and y1 < y0 + h0"
    }

    /// Whether two circles overlap, each given as a centre and a radius.
    #[example = "print(circhit(0, 0, 4, 6, 0, 4))"]
    fn circhit(x0: f64, y0: f64, r0: f64, x1: f64, y1: f64, r1: f64) -> bool {
        lua "return (x1 - x0) ^ 2 + (y1 - y0) ^ 2 < (r0 + r1) ^ 2"
    }
}
