#pragma once

#include <sinew/core/model.hpp>
#include <sinew/core/read_options.hpp>

#include <cstddef>
#include <span>
#include <string_view>

/// @file
/// `.sinew` files: a whole Model with its clips, rig and terms, which loads with no format reader.
/// Calls may run at the same time.

namespace sinew {

/// Whether the bytes start as a `.sinew` file does.
[[nodiscard]] SINEW_API bool is_baked(std::span<const std::byte> bytes) noexcept;

/// The model as it was written. Textures that were left outside have only their paths, so no other file is
/// opened. Any bytes are safe to pass, and no pointer into them is kept.
[[nodiscard]] SINEW_API Result<ModelPtr> read_baked(std::span<const std::byte> bytes, const ReadOptions& options = {});

/// As `read_baked`, for the file at a UTF-8 path.
[[nodiscard]] SINEW_API Result<ModelPtr> load_baked(std::string_view path, const ReadOptions& options = {});

struct BakedOptions {
    /// Stores only the path of each texture that has one.
    bool textures_outside = false;
    /// Makes a smaller file, which loads more slowly.
    bool deflate = false;
    /// Supplies the textures that go inside, if the model has only their paths. Null: those stay outside.
    const FileSource* files = nullptr;
    Limits limits{};  ///< For the textures that are read.
};

/// The bytes of a file. A model always gives the same ones. Fails on a clip that has a host's `Sampler`, and
/// warns of each texture that should go inside, but whose image can't be had.
[[nodiscard]] SINEW_API Result<Bytes> write_baked(const Model& model, const BakedOptions& options = {});

/// Writes them to a UTF-8 path, through a temporary file, so a failure leaves what was there. Also warns of
/// each texture left outside whose path, from the file's folder, leads to nothing or to another image.
[[nodiscard]] SINEW_API Status save_baked(std::string_view path, const Model& model, const BakedOptions& options = {});

}  // namespace sinew
