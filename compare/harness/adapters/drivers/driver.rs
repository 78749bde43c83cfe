
// `cc.take()` reads the next value that the adapter passed, and `cc.give` gives one back.
struct Crosscheck(std::vec::IntoIter<String>, String);
trait CrosscheckTaken { fn taken(from: &mut Crosscheck) -> Self; }

impl Crosscheck {
    fn number(&mut self) -> i64 {
        match self.0.next().unwrap().as_str() {
            "L" | "S" => self.number(),
            word => word.parse().unwrap_or(0),
        }
    }
    fn take<T: CrosscheckTaken>(&mut self) -> T { T::taken(self) }
    fn give<T: std::fmt::Debug>(&mut self, key: &str, it: &T) { self.1 += &format!("{} {:?}\n", key, it); }
}
macro_rules! crosscheck_numbers {
    ($($kind:ty)*) => { $(impl CrosscheckTaken for $kind {
        fn taken(from: &mut Crosscheck) -> Self { from.number() as $kind }
    })* };
}
crosscheck_numbers!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize);
impl CrosscheckTaken for char {
    fn taken(from: &mut Crosscheck) -> Self { String::taken(from).remove(0) }
}
impl CrosscheckTaken for String {
    fn taken(from: &mut Crosscheck) -> Self {
        from.take::<Vec<u32>>().into_iter().filter_map(char::from_u32).collect()
    }
}
impl<T: CrosscheckTaken> CrosscheckTaken for Vec<T> {
    fn taken(from: &mut Crosscheck) -> Self { (0..from.number()).map(|_| from.take()).collect() }
}
impl<T: CrosscheckTaken, const N: usize> CrosscheckTaken for [T; N] {
    fn taken(from: &mut Crosscheck) -> Self { from.take::<Vec<T>>().try_into().ok().unwrap() }
}

fn main() {
    let given = std::fs::read_to_string(std::env::var("CROSSCHECK_TOKENS").unwrap()).unwrap();
    let words: Vec<String> = given.split(' ').map(String::from).collect();
    let mut cc = Crosscheck(words.into_iter(), String::new());
<<main>>
    std::fs::write(std::env::var("CROSSCHECK_BACK").unwrap(), cc.1 + "end\n").unwrap();
}
