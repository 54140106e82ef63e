//! C and C++ programs that test `gabion.h`.
