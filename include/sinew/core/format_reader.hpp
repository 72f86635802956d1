#pragma once

#include <sinew/core/model.hpp>
#include <sinew/core/read_options.hpp>

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

namespace sinew {

/// What one file holds: a model, clips of no model, or both.
struct FileContents {
    ModelPtr model{};
    std::vector<ClipPtr> clips{};  ///< Beside those of the model.
};

/// A host's own file format, named in `ReadOptions::readers`. Loads may call it at the same time.
class SINEW_API FormatReader {
public:
    virtual ~FormatReader() = default;

    /// For messages, such as "Stick figure".
    [[nodiscard]] virtual std::string_view name() const noexcept = 0;

    /// Whether a file of these bytes is in the format. It should look at the first few only.
    [[nodiscard]] virtual bool matches(std::span<const std::byte> bytes) const = 0;

    /// Called only with bytes that match. An exception becomes `Code::host_failure`.
    [[nodiscard]] virtual Result<FileContents> read(std::span<const std::byte> bytes,
                                                    const ReadOptions& options) const = 0;
};

}  // namespace sinew
