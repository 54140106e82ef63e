// The examples end at the first call that fails.
#pragma once

#include <cstdio>
#include <cstdlib>

#include <gabion.hpp>

template <class T> T expect(gabion::result<T> result) {
    if (!result) {
        std::fprintf(stderr, "gabion: %s\n", result.message());
        std::exit(EXIT_FAILURE);
    }
    if constexpr (!std::is_void_v<T>) return *std::move(result);
}
