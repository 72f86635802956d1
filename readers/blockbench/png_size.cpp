#include "readers/blockbench/png_size.hpp"

#include <cstring>
#include <span>

namespace sinew::detail::blockbench {

std::optional<glm::vec2> png_size(const Bytes& bytes) {
    constexpr std::string_view start{"\x89PNG\r\n\x1A\n\0\0\0\rIHDR", 16};
    if (bytes.size() < start.size() + 8 || std::memcmp(bytes.data(), start.data(), start.size()) != 0) {
        return std::nullopt;
    }
    const auto big_endian_at = [&bytes](std::size_t offset) {
        std::uint32_t number = 0;
        for (const std::byte byte : std::span{bytes}.subspan(offset, 4)) {
            number = number << 8U | std::to_integer<std::uint32_t>(byte);
        }
        return static_cast<float>(number);
    };
    return glm::vec2{big_endian_at(start.size()), big_endian_at(start.size() + 4)};
}

}  // namespace sinew::detail::blockbench
