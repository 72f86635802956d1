#pragma once

#include "readers/definitions/fields.hpp"

#include <sinew/core/model.hpp>

#include <map>

namespace sinew::detail::definitions {

/// The index of the item that `name` names. If there is none, fails there, calling it a `kind`.
template <class IndexType, class Item>
[[nodiscard]] IndexType find_item(Value name, const std::vector<Item>& items, std::string_view kind) {
    std::vector<std::string_view> names;
    names.reserve(items.size());
    for (const Item& item : items) {
        names.emplace_back(item.name);
    }
    return IndexType{find_name(read_name(name), names, kind, name)};
}

/// Empty if absent. Fails if one of `items` has the name, as the new item could never be found by it.
template <class Item>
[[nodiscard]] std::string read_new_name(Value value, const std::vector<Item>& items) {
    if (!value) {
        return {};
    }
    std::string name = read_name(value);
    for (const Item& item : items) {
        if (item.name == name) {
            value.fail(Code::invalid_rig, concat("the name ", quote(name), " is taken"));
        }
    }
    return name;
}

/// A model while a rig file adds to it. The file's readers check only the form; the builder checks the meaning,
/// and the draft leads its errors back to the JSON.
class RigDraft {
public:
    RigDraft(const Model& model, const Limits& limits);

    [[nodiscard]] Rig& rig() noexcept { return builder_.rig; }
    [[nodiscard]] const Rig& rig() const noexcept { return builder_.rig; }
    [[nodiscard]] const std::vector<Bone>& bones() const noexcept { return builder_.bones; }

    /// In model space. Identity for no bone.
    [[nodiscard]] glm::mat4 rest(BoneIndex bone) const noexcept;

    /// By role, name or second name. Fails if there is none.
    [[nodiscard]] BoneIndex bone(Value value) const;
    /// The same, but none if the value is absent.
    [[nodiscard]] BoneIndex optional_bone(Value value) const { return value ? bone(value) : BoneIndex{}; }

    /// Its parent must be there already.
    void add_bone(Bone bone, Value source);

    /// Takes the role from the bones that have it, and gives it to `bone`, if that is one.
    void move_role(BoneRole role, BoneIndex bone) noexcept;

    /// Appends what `read` makes of each element. `kind` is what the builder calls such an item.
    template <class Item>
    void add_all(Value list, std::vector<Item>& items, std::string_view kind, Item (*read)(Value, const RigDraft&)) {
        for (const Value element : list.elements()) {
            blame(item_place(kind, items.size()), element);
            items.push_back(read(element, *this));
        }
    }

    /// An error of the builder's at this place, less any name, comes from `source`.
    void blame(std::string place, Value source) { sources_.insert_or_assign(std::move(place), source); }

    [[nodiscard]] Result<ModelPtr> build() &&;

private:
    ModelBuilder builder_;
    Limits limits_;
    std::vector<glm::mat4> rest_matrices_;
    std::map<std::string, Value> sources_;
};

}  // namespace sinew::detail::definitions
