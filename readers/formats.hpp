#pragma once

#include "src/report.hpp"

#include <sinew/core/model.hpp>
#include <sinew/core/read_options.hpp>

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

namespace sinew::detail {

/// A kind of file and its reader. It has `read_model` or `read_clips`, never both.
struct Format {
    template <class Value>
    using Reader = Result<Value> (*)(std::span<const std::byte>, const ReadOptions&);

    std::string_view name{};
    /// As in ".glb .gltf ". They spare a pack's listing from reading each file, so leave out one that
    /// other kinds of file have too, such as ".json".
    std::string_view extensions{};
    bool (*matches)(std::span<const std::byte>) = nullptr;
    Reader<ModelPtr> read_model = nullptr;
    Reader<std::vector<ClipPtr>> read_clips = nullptr;
};

/// The format that the bytes are in, or null.
[[nodiscard]] const Format* find_format(std::span<const std::byte> bytes);

/// The format whose files usually end in `extension`, such as ".pmx", or null.
[[nodiscard]] const Format* find_format_by_extension(std::string_view extension);

/// The model or the clips that the bytes hold, in whichever format. Fails if they hold the other.
[[nodiscard]] ModelPtr parse_model(std::span<const std::byte> bytes, const ReadOptions& options, Report& report);
[[nodiscard]] std::vector<ClipPtr> parse_clips(std::span<const std::byte> bytes, const ReadOptions& options,
                                               Report& report);

}  // namespace sinew::detail
