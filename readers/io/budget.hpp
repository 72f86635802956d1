#pragma once

#include <sinew/core/api.hpp>
#include <sinew/core/limits.hpp>

#include <cstdint>
#include <set>
#include <string>
#include <string_view>

namespace sinew::detail {

/// What one load may unpack to: `Limits::max_expansion` times its input, and `max_unpacked_bytes` at most.
/// A file can name one thing many times, so its size bounds nothing. Whatever grows faster than the bytes
/// that state it is claimed here first. Work that keeps no memory claims about a byte for each nanosecond.
class SINEW_API Budget {
public:
    Budget(const Limits& limits, std::uint64_t input_bytes) noexcept : limits_(limits) { add_input(input_bytes); }

    /// Fails if that is too much. Only then is `place()` called.
    template <class Place>
    void claim(std::uint64_t bytes, const Place& place) {
        if (bytes > left()) [[unlikely]] {
            refuse(bytes, place());
        }
        claimed_ += bytes;
    }

    void claim(std::uint64_t bytes) {
        claim(bytes, [] { return std::string_view{}; });
    }

    /// Claims the bytes of a file that the input names. They count as input once, however the path is spelt.
    void claim_file(std::string_view path, std::uint64_t bytes);

    void add_input(std::uint64_t bytes) noexcept;

    [[nodiscard]] std::uint64_t left() const noexcept { return most_ - claimed_; }
    [[nodiscard]] const Limits& limits() const noexcept { return limits_; }

    /// One for the same input, of which nothing is claimed yet.
    [[nodiscard]] Budget afresh() const noexcept { return {limits_, input_}; }

private:
    [[noreturn]] void refuse(std::uint64_t bytes, std::string_view place) const;

    Limits limits_;
    std::uint64_t input_ = 0;
    std::uint64_t most_ = 0;
    std::uint64_t claimed_ = 0;
    std::set<std::string> files_;
};

/// What `Limits::max_expansion` alone allows for that much input.
[[nodiscard]] SINEW_API std::uint64_t most_expanded_bytes(const Limits& limits, std::uint64_t input_bytes) noexcept;

}  // namespace sinew::detail
