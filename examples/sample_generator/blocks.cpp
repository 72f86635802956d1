#include "blocks.hpp"

#include <map>

namespace sample {
namespace {

Color color_of(char letter) {
    using namespace colors;
    static const std::map<char, Color> key{{'s', skin},
                                           {'p', mix(skin, blush, 0.7F)},
                                           {'h', hair},
                                           {'d', hair_dark},
                                           {'l', hair_light},
                                           {'k', lash},
                                           {'m', mix(mouth, blush, 0.72F)},
                                           {'t', teal},
                                           {'u', teal_dark},
                                           {'v', violet},
                                           {'r', berry},
                                           {'n', navy},
                                           {'c', cream},
                                           {'g', gold},
                                           {'b', leather},
                                           {'o', leather_dark},
                                           {'w', white}};
    return key.at(letter);
}

std::vector<Block> middle_blocks() {
    return {
        {"head",
         "head",
         {0, 4.2, 0.2},
         {11, 10, 10},
         {"h", "h", "h", "hhpphhhpphh", "hsssshssssh", "sskkssskkss", "sswusssuwss", "sswtssstwss", "sppssmsspps", "s"},
         {"d"}},
        {"hair_top", "head", {0, 8.6, 0.2}, {12, 3, 11}, {"h", "hllhlllhhllh", "h"}},
        {"hair_back",
         "head",
         {0, 3.6, -1.3},
         {12, 7, 8},
         {"h", "h", "h", "hhhdhhhhdhhh", "hhhdhhdhdhhd", "hdhdhhdhddhd", "d"}},
        {"fringe", "head", {0, 6.6, 5.1}, {3, 1, 1}, {"h"}},
        {"neck", "neck", {0, 1, 0}, {3, 3, 3}, {"s"}},
        {"knot", "head", {0, 10.8, -4}, {2, 2, 3}, {"g"}},
        {"scarf", "neck", {0, 0, 0.3}, {6, 2, 7}, {"g"}},
        {"scarf_end", "chest", {1.9, 2, 2.9}, {2, 4, 1}, {"g", "g", "c", "g"}},
        {"chest", "chest", {0, 1.8, 0}, {7, 5, 5}, {"t", "tttcttt", "tttbttt", "tttcttt", "tttbttt"}, {"t"}},
        {"waist", "spine", {0, 1, 0}, {6, 3, 4}, {"t", "t", "u"}},
        {"belt", "hips", {0, 2.2, 0}, {7, 1, 5}, {"ooogooo"}, {"o"}},
        {"tunic", "hips", {0, 0.7, 0}, {8, 2, 6}, {"t"}},
        {"hem", "hips", {0, -1.3, 0}, {9, 2, 7}, {"tutututut", "c"}},
        {"bag", "hips", {0, 1.2, -3.6}, {4, 3, 2}, {"b", "oggo", "b"}},
        {"ponytail_1", "ponytail_1", {0, -0.6, -1}, {4, 4, 5}, {"h", "hllh", "h"}},
        {"ponytail_2", "ponytail_2", {0, -2.2, -0.2}, {5, 6, 4}, {"h", "h", "hdhhh", "hdhdh", "hhhdh"}},
        {"ponytail_3", "ponytail_3", {0, -2.4, 0.4}, {4, 5, 3}, {"hdhh", "hdhh", "h", "h", "hlhl"}},
        {"ponytail_4", "ponytail_4", {0, -1.9, -0.2}, {2, 4, 2}, {"h", "hl", "l"}},
    };
}

std::vector<Block> left_blocks() {
    return {
        {"bow", "head", {3, 11.4, -4}, {4, 4, 2}, {"t", "tuut", "tuut", "t"}},
        {"lock_1", "lock_1", {0.6, -0.1, 1.7}, {2, 7, 2}, {"h"}},
        {"lock_2", "lock_2", {0.9, -1.7, 1.5}, {1, 3, 1}, {"h", "h", "l"}},
        {"cap_sleeve", "upper_arm", {0.9, -0.8, 0}, {3, 3, 4}, {"t", "t", "g"}},
        {"upper_arm", "upper_arm", {0.9, -3.7, 0}, {2, 4, 2}, {"c"}},
        {"lower_arm", "lower_arm", {0.9, -2, 0}, {3, 5, 3}, {"c", "c", "c", "c", "t"}},
        {"hand", "hand", {0.9, -0.9, 0}, {2, 3, 2}, {"s"}},
        {"shorts", "upper_leg", {-0.1, -2.4, 0}, {4, 4, 4}, {"n"}},
        {"thigh", "upper_leg", {0, -6.9, 0.1}, {3, 5, 3}, {"s", "s", "n", "c", "n"}},
        {"shin",
         "lower_leg",
         {0.02, -4.5, -0.2},
         {3, 10, 3},
         {"n", "n", "n", "n", "b", "bcb", "bob", "bcb", "b"},
         {"n", "n", "n", "n", "b"}},
        {"boot_cuff", "lower_leg", {0, -3.9, -0.2}, {4, 2, 4}, {"c"}},
        {"boot", "foot", {-0.1, -1.04, -0.11}, {4, 4, 4}, {"b", "b", "b", "o"}},
        {"toe_cap", "toes", {-0.08, 0.86, 0.7}, {4, 3, 3}, {"b", "b", "o"}},
    };
}

glm::ivec2 unfolded_size(const Block& block) {
    return {2 * (block.size.x + block.size.z), block.size.y + block.size.z};
}

/// Lays the blocks out in rows.
void pack(std::vector<Block>& blocks) {
    glm::ivec2 next{0};
    int next_row = 0;
    for (Block& block : blocks) {
        if (next.x + unfolded_size(block).x > block_texture_size) {
            next = {0, next_row};
        }
        block.uv = next;
        next.x += unfolded_size(block).x;
        next_row = std::max(next_row, next.y + unfolded_size(block).y);
    }
}

template <class List>
auto item_or_last(const List& list, int index) {
    return list[std::min(static_cast<std::size_t>(index), list.size() - 1)];
}

/// The letter at a texel of the unfolded box: top and bottom above, then right, front, left and back.
char letter_at(const Block& block, int x, int y) {
    const int width = block.size.x;
    const int depth = block.size.z;
    const auto& sides = block.sides.empty() ? block.front : block.sides;
    if (y < depth) {
        return (x < depth + width ? block.front.front() : block.front.back()).front();
    }
    if (x >= depth && x < depth + width) {
        return item_or_last(item_or_last(block.front, y - depth), x - depth);
    }
    return item_or_last(item_or_last(sides, y - depth), x % (depth + width) - (x < 2 * depth + width ? 0 : depth));
}

}  // namespace

std::vector<Block> make_blocks() {
    std::vector<Block> blocks = middle_blocks();
    for (const Block& left : left_blocks()) {
        for (const char* side : {".L", ".R"}) {
            Block& block = blocks.emplace_back(left);
            block.name += side;
            block.bone += left.bone == "head" ? "" : side;
            block.center = block.name.ends_with(".L") ? left.center : mirrored(left.center);
        }
    }
    pack(blocks);
    return blocks;
}

std::vector<Block> make_hat() {
    std::vector<Block> blocks{
        {"brim", "root", {0, 0.5, 0}, {17, 1, 13}, {"v"}},
        {"brim_across", "root", {0, 0.49, 0}, {13, 1, 17}, {"v"}},
        {"band", "root", {0, 2, 0}, {10, 2, 10}, {"r"}},
        {"buckle", "root", {0, 2.5, 5}, {4, 3, 1}, {"g", "grrg", "g"}, {"g"}},
        {"crown", "root", {0, 4.5, -0.2}, {8, 3, 8}, {"v", "vvvvvvgv", "v"}},
        {"cone", "root", {0, 7, -0.6}, {6, 2, 6}, {"v", "vgv"}},
        {"neck", "root", {0, 9, -1.2}, {4, 2, 4}, {"v"}},
        {"tip", "root", {0, 10.6, -2.8}, {2, 2, 4}, {"v"}},
        {"bobble", "root", {0, 9.8, -5.4}, {2, 2, 2}, {"g"}},
    };
    pack(blocks);
    return blocks;
}

Image paint_blocks(const std::vector<Block>& blocks) {
    Image image{block_texture_size, block_texture_size};
    for (const Block& block : blocks) {
        for (int y = 0; y < unfolded_size(block).y; ++y) {
            for (int x = 0; x < unfolded_size(block).x; ++x) {
                // A faint speckle lets the texels show on plain cloth and hair.
                const char letter = letter_at(block, x, y);
                const float speckle =
                    letter == 's' ? 0.0F : 0.02F * static_cast<float>((x * x + 3 * y + x * y * 5) % 7 % 3);
                image.set(block.uv.x + x, block.uv.y + y, color_of(letter) * (1 - speckle));
            }
        }
    }
    return image;
}

}  // namespace sample
