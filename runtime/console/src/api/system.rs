//! Time, the log, arguments and saved data.

use mlua::Value;

use super::types::Rest;

declare! {
    /// A cart reaches nothing outside itself but its log and its own saved data.
    group "System";

    /// Seconds of play: the steps that are over, divided by the cart's `fps`.
    #[example = "function _draw() cls() print(flr(time())) end"]
    fn time() -> f64 { |m| m.steps as f64 / f64::from(m.fps) }

    /// Writes its arguments to standard output as one line, with tabs between them.
    #[example = "log(\"score\", 120)"]
    fn log(values: Rest<'_>) { |m| m.output.log(&values.0)? }

    /// Ends the cart at once.
    #[example = "if btnp(B) then quit() end"]
    fn quit() { |m| m.quit()? }

    /// The strings given on the command line with `--set key=value`.
    #[example = "level = tonumber(args.level) or 1"]
    fn args() -> Value { value |lua, launch| lua.create_table_from(launch.args.clone()).map(Value::Table) }

    /// Saves a number, string, boolean or table of those under `key`, a string or a number, for the
    /// next time that the cart runs. nil removes it. A cart has 64 KiB in all.
    #[example = "dset(\"best\", 120)"]
    fn dset(key: Value, value: Value) { |m| m.saved.set(&key, &value, &mut m.output)? }

    /// What was saved under `key`, or else `default`. It sees what the same cart saves in another
    /// window or tab.
    #[example = "best = dget(\"best\", 0)"]
    fn dget(key: Value, default: Option<Value>) -> Value { |m, call|
        m.saved.get(call.lua(), &key)?.or(default).unwrap_or_default()
    }
}
