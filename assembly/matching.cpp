#include "assembly/steps.hpp"
#include "src/check.hpp"

#include <sinew/runtime/roles.hpp>

#include <algorithm>
#include <map>

namespace sinew::detail {
namespace {

/// The name without its longest listed prefix and suffix, its separators and, if asked, its case.
std::string bare_name(std::string_view name, const NameRules& rules) {
    const auto folded = [&rules](std::string_view text) {
        return rules.any_case ? ascii_lower(text) : std::string{text};
    };
    std::string bare = folded(name);
    std::size_t cut = 0;
    for (const std::string& prefix : rules.prefixes) {
        cut = bare.starts_with(folded(prefix)) ? std::max(cut, prefix.size()) : cut;
    }
    bare.erase(0, std::exchange(cut, 0));
    for (const std::string& suffix : rules.suffixes) {
        cut = bare.ends_with(folded(suffix)) ? std::max(cut, suffix.size()) : cut;
    }
    bare.resize(bare.size() - cut);
    std::erase_if(bare, [&rules](char letter) {
        return static_cast<unsigned char>(letter) < 0x80 && rules.separators.find(letter) != std::string::npos;
    });
    return bare;
}

class Matcher {
public:
    Matcher(Piece& piece, const Model& body)
        : piece_(piece), body_(body), is_decided_(piece.shared.size()), is_taken_(body.skeleton().size()) {}

    void pair(std::span<const BoneMapping::Pair> pairs) {
        if (pairs.empty()) {
            return;
        }
        const auto finder_in = [this](const std::vector<Bone>& bones, std::string_view kind) {
            return [this, &bones, kind, by_name = index_by_name<BoneIndex>(bones)](const std::string& name) {
                const auto found = by_name.find(name);
                return found != by_name.end() ? found->second
                                              : require_named<BoneIndex>(bones, name, kind, piece_.place());
            };
        };
        const auto in_part = finder_in(piece_.model().skeleton().bones(), "bone");
        const auto in_body = finder_in(body_.skeleton().bones(), "body bone");
        for (const BoneMapping::Pair& pair : pairs) {
            const BoneIndex bone = in_part(pair.part);
            is_decided_[bone] = true;
            if (!pair.body.empty()) {
                join(bone, in_body(pair.body));
            }
        }
    }

    /// Joins the free bones to which `key_of(model, bone)` gives the same key, unless it is empty. Where a key
    /// repeats, they pair up in order.
    template <class KeyOf>
    void match(const KeyOf& key_of) {
        std::multimap<std::string, BoneIndex> free;
        for (std::size_t bone = 0; bone < is_taken_.size(); ++bone) {
            if (!is_taken_[bone]) {
                free.emplace(key_of(body_, bone), BoneIndex{bone});
            }
        }
        for (std::size_t bone = 0; bone < is_decided_.size(); ++bone) {
            const std::string key = is_decided_[bone] ? std::string{} : key_of(piece_.model(), bone);
            if (const auto found = free.lower_bound(key); !key.empty() && found != free.end() && found->first == key) {
                join(BoneIndex{bone}, found->second);
                free.erase(found);
            }
        }
    }

private:
    void join(BoneIndex bone, BoneIndex body_bone) {
        piece_.shared[bone] = body_bone;
        is_decided_[bone] = true;
        is_taken_[body_bone] = true;
    }

    Piece& piece_;
    const Model& body_;
    std::vector<bool> is_decided_;  ///< Of the part's bones.
    std::vector<bool> is_taken_;    ///< Of the body's.
};

}  // namespace

void match_bones(Piece& piece, const Draft& draft) {
    const BoneMapping& mapping = piece.part->bones;
    ItemCheck{piece.place()}.known(mapping.by, BoneMapping::By::pairs, "bone mapping");
    Matcher matcher{piece, draft.body};
    matcher.pair(mapping.pairs);
    if (mapping.by == BoneMapping::By::name) {
        matcher.match([](const Model& model, std::size_t bone) { return model.skeleton().bones()[bone].name; });
        matcher.match([&mapping](const Model& model, std::size_t bone) {
            return bare_name(model.skeleton().bones()[bone].name, mapping.names);
        });
    } else if (mapping.by == BoneMapping::By::role) {
        const std::vector<BoneRole> body_roles = draft.report.take(find_bone_roles(draft.body));
        const std::vector<BoneRole> part_roles = draft.report.take(find_bone_roles(piece.model()));
        matcher.match([&](const Model& model, std::size_t bone) {
            const BoneRole role = (&model == &draft.body ? body_roles : part_roles)[bone];
            return std::string{role == BoneRole::none ? "" : to_string(role)};
        });
    }
    if (std::ranges::none_of(piece.shared, &BoneIndex::valid)) {
        draft.report.warn(Code::unknown_name, piece.place(),
                          "none of its bones matches the body's, so it will not follow the body; map or mount it");
    }
}

}  // namespace sinew::detail
