#pragma once

#include "assembly/request.hpp"
#include "src/binds.hpp"
#include "src/require_named.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

namespace sinew::detail {

/// The model so far. The body is its first piece.
struct Draft {
    const Model& body;
    const AssemblySettings& settings;
    const Limits& limits;
    Report& report;
    Binds body_binds{body};
    ModelBuilder parts{};
    std::vector<glm::mat4> rest_matrices{};                         ///< Of its bones, in model space.
    std::map<const Source*, std::vector<TextureIndex>> textures{};  ///< Where those of each source went.
    std::vector<ColliderIndex> body_colliders{};                    ///< What a part's springs hit, once one has asked.
    std::vector<BodyIndex> body_obstacles{};                        ///< Likewise for its rigid bodies.

    std::uint64_t copied_bytes = 0;

    /// Counts memory that a small outfit could multiply, before it is spent.
    void spend(std::uint64_t bytes, const RequestedPiece& piece) {
        copied_bytes += bytes;
        if (copied_bytes > limits.max_unpacked_bytes) {
            check_limit(copied_bytes, limits.max_unpacked_bytes, "bytes of the outfit's data", "max_unpacked_bytes",
                        piece.place());
        }
    }

    /// For none, that of model space itself.
    [[nodiscard]] glm::mat4 rest_matrix(BoneIndex bone) const noexcept {
        return bone.valid() ? rest_matrices[bone] : glm::mat4{1.0F};
    }
};

/// What some of a model's vertices depend on.
struct SkinUse {
    std::vector<bool> entries{};   ///< Of the palette.
    std::vector<bool> weighted{};  ///< The bones of those entries.
    std::vector<bool> carriers{};  ///< Those bones and their ancestors.
};

/// `vertices` marks those that count. Empty: all.
[[nodiscard]] SkinUse skin_use(const Model& model, const std::vector<bool>& vertices = {});

/// One piece on its way into the draft. Each list has an item for each of the source's.
struct Piece : RequestedPiece {
    std::vector<bool> keeps_triangle{};
    std::vector<bool> keeps_vertex{};
    SkinUse skin{};                   ///< Of the kept vertices.
    std::vector<BoneIndex> shared{};  ///< The body's bone that a bone becomes, or none.
    /// For a shared bone that is rebound: from its frame in the part to its frame in the body.
    std::vector<std::optional<glm::mat4>> corrections{};
    std::vector<BoneIndex> frames{};  ///< The draft's bone that has a bone's frame, once there is one.
    BoneIndex origin{};               ///< Of a mounted part: the bone that stands for its model space.
    std::vector<IkChainIndex> ik_chains{};
    std::vector<ClosureIndex> closures{};
    std::vector<BodyIndex> bodies{};
    PieceMap map{};

    [[nodiscard]] bool is_body() const noexcept { return part == nullptr; }
    [[nodiscard]] bool is_shared(BoneIndex bone) const noexcept { return bone.valid() && shared[bone].valid(); }
    /// Whether the bone came along as the piece's own.
    [[nodiscard]] bool owns(BoneIndex bone) const noexcept { return map.bones[bone].valid() && !is_shared(bone); }
    [[nodiscard]] bool left_out(BoneIndex bone) const noexcept { return bone.valid() && !map.bones[bone].valid(); }

    [[nodiscard]] float scale() const noexcept { return part != nullptr && part->mount ? part->mount->scale : 1.0F; }

    /// Whether any triangle of the section is kept.
    [[nodiscard]] bool draws(const Section& section) const noexcept {
        const auto first = keeps_triangle.begin() + section.first_index / 3;
        const auto last = first + section.index_count / 3;
        return std::find(first, last, true) != last;
    }

    /// For a diagnostic: `part "hat", bone "brim"`.
    [[nodiscard]] std::string place_of(BoneIndex bone) const {
        return concat(place(), ", bone ", quote(model().skeleton()[bone].name));
    }
};

/// Gives an index its place in the draft. None stays none. False if the item was left out.
template <class Tag>
bool remap(Index<Tag>& index, const std::vector<Index<Tag>>& places) noexcept {
    if (!index.valid()) {
        return true;
    }
    index = places[index];
    return index.valid();
}

/// Keeps the items that `adapt` changes to suit the draft and accepts.
template <class Item, class Adapt>
void keep_adapted(std::vector<Item>& items, const Adapt& adapt) {
    std::size_t kept = 0;
    for (Item& item : items) {
        if (adapt(item)) {
            items[kept++] = item;
        }
    }
    items.resize(kept);
}

/// The names that earlier pieces gave to items of one kind.
class TakenNames {
public:
    template <class Item>
    explicit TakenNames(const std::vector<Item>& items) {
        for (const Item& item : items) {
            if constexpr (requires { item.name; }) {
                names_.insert(item.name);
            } else if constexpr (std::is_same_v<Item, ClipPtr>) {
                names_.insert(item->name());
            }
            if constexpr (requires { item.second_name; }) {
                names_.insert(item.second_name);
            }
        }
    }

    /// Puts the piece's name before each name of the item that is taken.
    template <class Item>
    void set_apart(Item& item, const Piece& piece) const {
        if constexpr (requires { item.name; }) {
            set_apart(item.name, piece);
        }
        if constexpr (requires { item.second_name; }) {
            set_apart(item.second_name, piece);
        }
    }

private:
    void set_apart(std::string& name, const Piece& piece) const {
        if (!name.empty() && names_.contains(name)) {
            name = concat(piece.name(), '/', name);
        }
    }

    std::unordered_set<std::string> names_;
};

/// Appends a copy of each of a piece's items that `adapt(item, index)` changes to suit the draft and accepts.
/// Returns where each went.
template <class IndexType = Index<void>, class Item, class Adapt>
std::vector<IndexType> carry_over(const Piece& piece, const std::vector<Item>& from, std::vector<Item>& to,
                                  const Adapt& adapt) {
    std::vector<IndexType> places(from.size());
    if (from.empty()) {
        return places;
    }
    const TakenNames taken{to};
    for (std::size_t index = 0; index < from.size(); ++index) {
        if (Item item = from[index]; adapt(item, index)) {
            taken.set_apart(item, piece);
            places[index] = IndexType{to.size()};
            to.push_back(std::move(item));
        }
    }
    return places;
}

/// The first item of each name. It points into the items.
template <class IndexType, class Item>
[[nodiscard]] std::unordered_map<std::string_view, IndexType> index_by_name(const std::vector<Item>& items) {
    std::unordered_map<std::string_view, IndexType> firsts;
    for (std::size_t index = 0; index < items.size(); ++index) {
        firsts.emplace(items[index].name, IndexType{index});
    }
    return firsts;
}

/// Marks the items that have one of the names. Fails on a name that none has.
template <class Item>
[[nodiscard]] std::vector<bool> mark_named(const std::vector<Item>& items, std::span<const std::string> names,
                                           std::string_view kind, const std::string& place) {
    std::vector<bool> marks(items.size());
    std::unordered_map<std::string_view, bool> is_found;
    for (const std::string& name : names) {
        is_found.emplace(name, false);
    }
    for (std::size_t index = 0; index < items.size() && !names.empty(); ++index) {
        if (const auto named = is_found.find(items[index].name); named != is_found.end()) {
            marks[index] = named->second = true;
        }
    }
    for (const std::string& name : names) {
        if (!is_found[name]) {
            static_cast<void>(require_named<Index<void>>(items, name, kind, place));
        }
    }
    return marks;
}

}  // namespace sinew::detail
