use std::sync::LazyLock;
static T: LazyLock<[i32; 64]> = LazyLock::new(|| {
    std::array::from_fn(|i| {
        std::env::var(format!("T{i}"))
            .ok()
            .and_then(|v| v.parse().ok())
            .unwrap_or(i32::MIN)
    })
});
#[inline]
pub fn t(i: usize, d: i32) -> i32 {
    if T[i] == i32::MIN { d } else { T[i] }
}
