use typein_cart::Code;
use typein_console::compile;

use super::{Access, analyse};

/// The globals that are named: `x` if read, `x=` if written, `x(2)` or `x(?)` if called.
fn globals(source: &str) -> (String, bool) {
    let code = Code::new(source);
    let scopes = analyse(&code);
    let shown = scopes.globals.iter().map(|used| {
        let access = match used.access {
            Access::Read => String::new(),
            Access::Write => "=".into(),
            Access::Call(Some(count)) => format!("({count})"),
            Access::Call(None) => "(?)".into(),
        };
        source[code.bytes(used.tokens())].to_owned() + &access
    });
    (shown.collect::<Vec<_>>().join(" "), scopes.has_misfit)
}

#[track_caller]
fn assert_globals(cases: &[(&str, &str)]) {
    for &(source, expected) in cases {
        assert_eq!(compile(source), Ok(()), "{source}");
        assert_eq!(globals(source), (expected.into(), false), "{source}");
    }
}

#[test]
fn a_local_is_seen_from_after_its_statement_to_the_end_of_its_block() {
    assert_globals(&[
        ("local a = a local b = a", "a"),
        ("local a do local a end a = 1 do local b end b = 1", "b="),
        ("local function f(p, ...) return f, p end x = p", "x= p"),
        ("for i = i, n do x = i end x = i", "i n x= x= i"),
        ("for k, v in k do x = v end", "k x="),
        ("repeat local a until a == b x = a", "b x= a"),
        (
            "if a then local b elseif b then local c else c() end",
            "a b c(0)",
        ),
        ("function t:m() return self end x = self", "t:m= x= self"),
        ("const a = 1 const function f() return a, f end", ""),
    ]);
}

#[test]
fn keys_members_and_text_are_no_variables() {
    assert_globals(&[
        ("x = {a = b, [c] = d; e, f == g}", "x= b c d e f g"),
        ("a.b.c:d(e).f = 1", "a.b e"),
        ("x = `a {b} c {`{d}`} \\{e} { {f = g} }`", "x= b d g"),
        (
            "x = if a then b elseif c then d else e f()",
            "x= a b c d e f(0)",
        ),
        (
            "type = 1 const, export = 2, 3 continue()",
            "type= const= export= continue(0)",
        ),
        ("while a do if b then continue end continue end", "a b"),
    ]);
}

#[test]
fn types_are_passed_over() {
    assert_globals(&[
        ("local a: Map<K, {V}>, b: m.T? if c then a = b end", "c"),
        ("local f: <T>(T, ...U) -> (T) -> ...V g()", "g(0)"),
        (
            "type A<T = B, U... = ...C> = | 'a' | {read x: T} y = 1",
            "y=",
        ),
        (
            "export type A = {x: typeof(a < b), y: typeof(function() end)} y = 1",
            "y=",
        ),
        (
            "function f<T...>(a: A, ...: T...): (A, T...) return a end",
            "f=",
        ),
        ("type function F(t) return types.any end x = t", "x= t"),
        ("x = (a :: A) + b :: B & C - c", "x= a b c"),
        ("f<<A, B<C>>>(a) t:m<<A>>(b)", "f a t b"),
        (
            "@native function f() end x = @[deprecated {use = 'f'}] function() end",
            "f= x=",
        ),
    ]);
}

#[test]
fn arguments_are_counted_when_that_is_sure() {
    assert_globals(&[
        ("f() f'a' f{1, 2} t.f(1, {2, 3})", "f(0) f(1) f(1) t.f(2)"),
        ("f(g()) f(...) f(1, t:m())", "f(?) g(0) f(?) f(?) t"),
        (
            "f((...)) f(-...) f(1 + ...) f({...}) f(`{...}`)",
            "f(1) f(1) f(1) f(1) f(1)",
        ),
        ("f(g().x) f(if a then 1 else ...)", "f(1) g(0) f(1) a"),
    ]);
}

#[test]
fn building_on_a_value_does_not_set_it() {
    assert_globals(&[
        ("x += 1 x = x + a * 2 x = x .. a .. 2", "x x x a x x a"),
        ("x, y = y + 1, y - 1", "x= y y y"),
        ("x = x or 1 x = x.y + 1", "x= x x= x.y"),
    ]);
}

#[test]
fn a_mistake_costs_only_its_own_statement() {
    for (source, expected) in [
        ("local a = \nlocal b = a + c", "c"),
        ("function f(a) if a != b then c(a) end end", "f= b c(1)"),
        ("local a end ) b(a)", "b(1)"),
        ("local a: {x: \nlocal b = a + c", "c"),
        ("function f(a) b(a", "f= b(1)"),
        ("a", "a"),
    ] {
        assert_eq!(globals(source), (expected.into(), true), "{source}");
    }
}

#[test]
fn no_nesting_is_too_deep() {
    for open in [
        "(",
        "{",
        "a(",
        "a[",
        "-",
        "`{",
        "do ",
        "if a then ",
        "function(a) x = ",
        "a :: (",
        "a, ",
    ] {
        assert!(globals(&format!("x = {}", open.repeat(100_000))).1);
    }
}

#[test]
fn any_tokens_are_read_and_those_that_compile_fit() {
    let pieces: Vec<_> = "if then else elseif end for in do while repeat until function local const \
        type typeof export continue return not ( ) ( ) { } [ ] < > , ; . : :: = = += - ... -> | ? @ \
        a a a a 1 's' ` `{ }` é"
        .split(' ')
        .collect();
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..100_000 {
        let chosen = (0..random.usize(1..12)).map(|_| pieces[random.usize(..pieces.len())]);
        let source = chosen.collect::<Vec<_>>().join(" ");
        assert!(!globals(&source).1 || compile(&source).is_err(), "{source}");
    }
}
