//! For the behaviour `names`: the same name, at the same line, as in its twin.

pub fn twin(nanos: u64) {
    crate::work::spin(nanos);
}
