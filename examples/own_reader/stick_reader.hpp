#pragma once

#include <sinew/core/format_reader.hpp>

/// Reads the stick figures that README.md describes.
class StickReader final : public sinew::FormatReader {
public:
    [[nodiscard]] std::string_view name() const noexcept override { return "Stick figure"; }
    [[nodiscard]] bool matches(std::span<const std::byte> bytes) const override;
    [[nodiscard]] sinew::Result<sinew::FileContents> read(std::span<const std::byte> bytes,
                                                          const sinew::ReadOptions& options) const override;
};
