//! What the targets of the nav module share.

use arbitrary::Arbitrary;

/// Mostly in or near a world of up to 40 units.
#[derive(Arbitrary, Clone, Copy, Debug)]
pub enum Number {
    Quarters(u8),
    Small(u8),
    Fine(u16),
    Bits(u32),
}

impl Number {
    pub fn q16(self) -> i32 {
        match self {
            Self::Quarters(count) => (i32::from(count % 170) - 4) << 14,
            Self::Small(count) => i32::from(count) << 10,
            Self::Fine(count) => i32::from(count) * 37,
            Self::Bits(bits) => bits as i32,
        }
    }

    pub fn f32(self) -> f32 {
        if let Self::Bits(bits) = self { f32::from_bits(bits) } else { self.q16() as f32 / 65536.0 }
    }
}

impl From<Number> for f32 {
    fn from(number: Number) -> Self {
        number.f32()
    }
}

impl From<Number> for i32 {
    fn from(number: Number) -> Self {
        number.q16()
    }
}
