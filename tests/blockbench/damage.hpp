#pragma once

#include "tests/support/expect.hpp"

#include <array>
#include <functional>
#include <random>
#include <string>

namespace sinew::test {

using Loads = std::function<bool(std::string_view)>;

inline void expect_truncations_fail(std::string_view text, const Loads& loads) {
    for (std::size_t length = 0; length < text.size(); ++length) {
        EXPECT_FALSE(loads(text.substr(0, length))) << length;
    }
}

inline void expect_survives_changed_bytes(const std::string& text, const Loads& loads) {
    std::mt19937 generator{3};
    int loaded = 0;
    for (int attempt = 0; attempt < 2000; ++attempt) {
        std::string changed = text;
        for (int change = 0; change < 2; ++change) {
            changed[generator() % text.size()] = static_cast<char>(generator() % 128);
        }
        loaded += loads(changed) ? 1 : 0;
    }
    EXPECT_GT(loaded, 100);
}

inline void expect_survives_any_value_in_each_place(const std::string& text, const Loads& loads) {
    constexpr std::array oddities{
        "null", "true", "-1", "0", "3e38", "1e300", "\"\"", "[]", "{}", "[null]", "[3e38, -3e38, 3e38]"};
    int places = 0;
    int loaded = 0;
    for (std::size_t colon = text.find("\": "); colon != std::string::npos; colon = text.find("\": ", colon + 1)) {
        ++places;
        for (const char* oddity : oddities) {
            // The old value moves to a key that means nothing.
            loaded += loads(text.substr(0, colon + 3) + oddity + ", \"unused\": " + text.substr(colon + 3)) ? 1 : 0;
        }
    }
    EXPECT_GT(loaded, 4 * places);
}

/// Whether it is good. A failure must be one that the reader meant, with its cause.
template <class T>
bool is_good(const Result<T>& result, std::string_view text) {
    if (!result) {
        EXPECT_NE(result.error().code, Code::out_of_memory) << text;
        EXPECT_NE(result.error().code, Code::host_failure) << text;
        EXPECT_FALSE(result.error().cause.empty()) << text;
    }
    return static_cast<bool>(result);
}

/// Damages JSON in each of the ways above. `read` takes a text and gives a Result.
void expect_survives_damage(const std::string& text, const auto& read) {
    const Loads loads = [&read](std::string_view damaged) { return is_good(read(damaged), damaged); };
    ASSERT_TRUE(loads(text));
    expect_truncations_fail(text, loads);
    expect_survives_changed_bytes(text, loads);
    expect_survives_any_value_in_each_place(text, loads);
}

}  // namespace sinew::test
