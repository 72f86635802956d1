#pragma once

// What the programs share. Each runs in files/, and writes only to the folder that COMPAT_OUTPUT names.

#include <sinew/core/file_source.hpp>
#include <sinew/core/transform.hpp>

#include <glm/gtc/quaternion.hpp>

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <initializer_list>
#include <span>

#define CHECK(...) compat::check(static_cast<bool>(__VA_ARGS__), #__VA_ARGS__, __FILE__, __LINE__)

// A name in here hides any that a later release adds to `sinew`.
namespace compat {

using namespace sinew;

inline constexpr float pi = 3.14159265F;
inline constexpr glm::vec3 x_axis{1, 0, 0};
inline constexpr glm::vec3 y_axis{0, 1, 0};
inline constexpr glm::vec3 z_axis{0, 0, 1};

inline int failures = 0;

inline void check(bool holds, const char* text, const char* file, int line) {
    if (!holds) {
        std::fprintf(stderr, "%s:%d: %s\n", file, line, text);
        ++failures;
    }
}

inline int run(std::initializer_list<void (*)()> parts) {
    for (const auto part : parts) {
        part();
    }
    return failures == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

template <class T>
T must(Result<T> result) {
    if (!result) {
        std::fprintf(stderr, "%s\n", result.error().message().c_str());
        std::exit(EXIT_FAILURE);
    }
    return *std::move(result);
}

template <class T>
bool fails(const Result<T>& result, Code code) {
    return !result && result.error().code == code;
}

inline bool near(double value, double wanted, double tolerance = 1e-4) { return std::abs(value - wanted) <= tolerance; }

inline bool near(const glm::dvec3& value, const glm::dvec3& wanted, double tolerance = 1e-4) {
    return glm::distance(value, wanted) <= tolerance;
}

inline bool same_turn(const glm::quat& value, const glm::quat& wanted) {
    return near(value * x_axis, wanted * x_axis, 1e-3) && near(value * y_axis, wanted * y_axis, 1e-3);
}

inline glm::vec3 place(const glm::mat4& matrix) { return matrix[3]; }

inline Bytes text_bytes(std::string_view text) {
    const std::span<const std::byte> bytes = std::as_bytes(std::span{text});
    return {bytes.begin(), bytes.end()};
}

inline Bytes file_bytes(const std::string& path) {
    std::FILE* file = std::fopen(path.c_str(), "rb");
    check(file != nullptr, path.c_str(), __FILE__, __LINE__);
    Bytes bytes;
    if (file != nullptr) {
        for (int byte = std::fgetc(file); byte != EOF; byte = std::fgetc(file)) {
            bytes.push_back(static_cast<std::byte>(byte));
        }
        std::fclose(file);
    }
    return bytes;
}

inline std::string output_path(const char* name) {
    const char* folder = std::getenv("COMPAT_OUTPUT");
    if (folder == nullptr) {
        std::fputs("COMPAT_OUTPUT must name a folder.\n", stderr);
        std::exit(EXIT_FAILURE);
    }
    return std::string{folder} + '/' + name;
}

}  // namespace compat
