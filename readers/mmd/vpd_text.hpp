#pragma once

#include "src/report.hpp"

#include <span>
#include <string>
#include <string_view>

namespace sinew::detail::mmd {

inline constexpr std::string_view vpd_signature = "Vocaloid Pose Data";

/// The text of a VPD file being read. It steps over blanks and comments, and its errors give the line.
class VpdText {
public:
    /// Decodes the bytes, in whichever encoding they were last saved.
    explicit VpdText(std::span<const std::byte> bytes);

    [[nodiscard]] bool at_end();

    /// The next word or number, up to any of `ends`, a comment or the end of the line.
    std::string_view read_until(std::string_view ends);

    /// All that is left of this line, without the blanks around it.
    std::string_view read_line();

    /// Steps over `mark` if it comes next.
    bool skip(char mark);
    void expect(char mark);

    [[nodiscard]] std::string place() const { return concat("line ", line_); }

    /// Fails, because `found` stands where `wanted` should.
    [[noreturn]] void reject(std::string_view wanted, std::string_view found);

private:
    void skip_blanks();
    [[nodiscard]] std::string_view rest() const noexcept { return std::string_view{text_}.substr(next_); }
    /// Takes up to `size` bytes, and trims them.
    std::string_view take(std::size_t size);

    std::string text_;
    std::size_t next_ = 0;
    std::size_t line_ = 1;
};

}  // namespace sinew::detail::mmd
