#pragma once

#include <sinew/core/image.hpp>

#include <glm/vec2.hpp>

#include <algorithm>

namespace sinew::cli {

/// A transparent picture with room for so many columns and rows of cells.
[[nodiscard]] inline Image blank_sheet(const glm::uvec2& cells, const glm::uvec2& cell) {
    Image sheet{cells.x * cell.x, cells.y * cell.y};
    sheet.rgba.resize(std::size_t{4} * sheet.width * sheet.height);
    return sheet;
}

/// Copies a picture into the sheet's cell of that number.
inline void paste(const Image& cell, std::size_t number, Image& sheet) {
    const std::size_t columns = sheet.width / cell.width;
    const std::size_t row_bytes = std::size_t{4} * cell.width;
    for (std::size_t row = 0; row < cell.height; ++row) {
        const std::size_t sheet_row = number / columns * cell.height + row;
        std::copy_n(&cell.rgba[row * row_bytes], row_bytes,
                    &sheet.rgba[(sheet_row * columns + number % columns) * row_bytes]);
    }
}

}  // namespace sinew::cli
