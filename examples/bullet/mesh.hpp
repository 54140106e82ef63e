// Meshes that are made in code, in place of a game's own.
#pragma once

#include <cmath>
#include <vector>

#include <LinearMath/btScalar.h>
#include <gabion.hpp>

struct Mesh {
    std::vector<gabion::point<>> vertices;
    std::vector<std::uint32_t> indices;

    gabion::mesh<> view() const { return gabion::make_mesh(vertices, indices); }

    /// Takes the vertices as rings of `size`, and joins each ring to the next.
    void join_rings(std::uint32_t size) {
        for (std::uint32_t a = 0; a + size < vertices.size(); a++) {
            std::uint32_t b = a - a % size + (a + 1) % size;
            indices.insert(indices.end(), {a, a + size, b, b, a + size, b + size});
        }
    }
};

/// Turns an outline of radii and heights about the vertical.
inline Mesh revolve(const std::vector<gabion::vec2<float>> &outline) {
    constexpr std::uint32_t segments = 32;
    Mesh mesh;
    for (auto [radius, height] : outline) {
        for (std::uint32_t i = 0; i < segments; i++) {
            float angle = SIMD_2_PI * static_cast<float>(i) / segments;
            mesh.vertices.emplace_back(radius * std::cos(angle), height, radius * std::sin(angle));
        }
    }
    mesh.join_rings(segments);
    return mesh;
}
