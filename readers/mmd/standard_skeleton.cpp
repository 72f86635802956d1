#include <sinew/readers/mmd/standard_skeleton.hpp>

#include "readers/mmd/input.hpp"
#include "src/find.hpp"
#include "src/report.hpp"

#include <glm/trigonometric.hpp>

#include <array>

namespace sinew::detail::mmd {
namespace {

struct StandardBone {
    std::string_view name;
    std::string_view parent;
    glm::vec3 position;  ///< In MMD's units, on Sinew's axes.
    BoneRole role = BoneRole::none;
};

using enum BoneRole;

constexpr std::array<StandardBone, 10> middle{{
    {"全ての親", "", {0.0F, 0.0F, 0.0F}},
    {"センター", "全ての親", {0.0F, 8.0F, 0.0F}},
    {"グルーブ", "センター", {0.0F, 8.2F, 0.0F}},
    {"腰", "グルーブ", {0.0F, 12.0F, -0.2F}},
    {"下半身", "腰", {0.0F, 12.8F, 0.2F}, hips},
    {"上半身", "腰", {0.0F, 12.8F, 0.2F}, spine},
    {"上半身2", "上半身", {0.0F, 14.0F, 0.2F}, chest},
    {"首", "上半身2", {0.0F, 16.3F, -0.1F}, neck},
    {"頭", "首", {0.0F, 17.0F, 0.0F}, head},
    {"両目", "頭", {0.0F, 20.5F, 0.7F}},
}};

/// The left side. A `*` stands for the side's name.
constexpr std::array<StandardBone, 33> side{{
    {"*目", "頭", {0.35F, 17.9F, 0.4F}, left_eye},
    {"*肩P", "上半身2", {0.2F, 16.0F, -0.2F}},
    {"*肩", "*肩P", {0.2F, 16.0F, -0.2F}, left_shoulder},
    {"*肩C", "*肩", {1.1F, 15.7F, -0.3F}},
    {"*腕", "*肩C", {1.1F, 15.7F, -0.3F}, left_upper_arm},
    {"*腕捩", "*腕", {2.3F, 14.86F, -0.3F}},
    {"*ひじ", "*腕捩", {3.5F, 14.02F, -0.3F}, left_lower_arm},
    {"*手捩", "*ひじ", {4.5F, 13.32F, -0.3F}},
    {"*手首", "*手捩", {5.5F, 12.62F, -0.3F}, left_hand},
    {"*親指０", "*手首", {5.6F, 12.45F, -0.05F}, left_thumb_metacarpal},
    {"*親指１", "*親指０", {5.8F, 12.15F, 0.2F}, left_thumb_proximal},
    {"*親指２", "*親指１", {6.0F, 11.9F, 0.35F}, left_thumb_distal},
    {"*人指１", "*手首", {6.3F, 12.06F, -0.1F}, left_index_proximal},
    {"*人指２", "*人指１", {6.6F, 11.85F, -0.1F}, left_index_intermediate},
    {"*人指３", "*人指２", {6.8F, 11.71F, -0.1F}, left_index_distal},
    {"*中指１", "*手首", {6.3F, 12.06F, -0.3F}, left_middle_proximal},
    {"*中指２", "*中指１", {6.65F, 11.815F, -0.3F}, left_middle_intermediate},
    {"*中指３", "*中指２", {6.9F, 11.64F, -0.3F}, left_middle_distal},
    {"*薬指１", "*手首", {6.3F, 12.06F, -0.48F}, left_ring_proximal},
    {"*薬指２", "*薬指１", {6.6F, 11.85F, -0.48F}, left_ring_intermediate},
    {"*薬指３", "*薬指２", {6.8F, 11.71F, -0.48F}, left_ring_distal},
    {"*小指１", "*手首", {6.2F, 12.1F, -0.65F}, left_little_proximal},
    {"*小指２", "*小指１", {6.45F, 11.925F, -0.65F}, left_little_intermediate},
    {"*小指３", "*小指２", {6.6F, 11.82F, -0.65F}, left_little_distal},
    {"腰キャンセル*", "下半身", {0.85F, 10.8F, 0.1F}},
    {"*足", "腰キャンセル*", {0.85F, 10.8F, 0.1F}, left_upper_leg},
    {"*ひざ", "*足", {0.85F, 6.0F, 0.15F}, left_lower_leg},
    {"*足首", "*ひざ", {0.85F, 1.3F, -0.1F}, left_foot},
    {"*足先EX", "*足首", {0.85F, 0.4F, 1.3F}, left_toes},
    {"*つま先", "*足首", {0.85F, 0.0F, 2.0F}},
    {"*足IK親", "全ての親", {0.85F, 0.0F, -0.1F}},
    {"*足ＩＫ", "*足IK親", {0.85F, 1.3F, -0.1F}},
    {"*つま先ＩＫ", "*足ＩＫ", {0.85F, 0.0F, 2.0F}},
}};

class SkeletonWriter {
public:
    explicit SkeletonWriter(float metres_per_unit) : unit_(metres_per_unit) {}

    [[nodiscard]] ModelBuilder write() && {
        model_.metadata.name = "Standard MMD skeleton";
        add_bones(middle);
        for (const bool is_left : {true, false}) {
            is_left_ = is_left;
            add_bones(side);
            add_rules();
        }
        return std::move(model_);
    }

private:
    [[nodiscard]] std::string on_side(std::string_view pattern) const {
        std::string name{pattern};
        const std::size_t mark = name.find('*');
        return mark == std::string::npos ? name : name.replace(mark, 1, is_left_ ? "左" : "右");
    }

    [[nodiscard]] BoneIndex bone(std::string_view pattern) const {
        return find_named<BoneIndex>(model_.bones, on_side(pattern));
    }

    void add_bones(std::span<const StandardBone> bones) {
        constexpr int to_right = static_cast<int>(right_eye) - static_cast<int>(left_eye);
        for (const StandardBone& standard : bones) {
            const BoneIndex parent = bone(standard.parent);
            const glm::vec3 position = standard.position * glm::vec3{is_left_ ? unit_ : -unit_, unit_, unit_};
            const bool keeps_role = is_left_ || standard.role == none;
            model_.add_bone(
                {.name = on_side(standard.name),
                 .parent = parent,
                 .rest = {.translation = parent.valid() ? position - positions_[parent] : position},
                 .role = static_cast<BoneRole>(static_cast<int>(standard.role) + (keeps_role ? 0 : to_right))});
            positions_.push_back(position);
        }
    }

    void add_rules() {
        Rig& rig = model_.rig;
        rig.inheritances.push_back({bone("*目"), bone("両目"), 1.0F});
        rig.inheritances.push_back({bone("*肩C"), bone("*肩P"), -1.0F});
        rig.inheritances.push_back({bone("腰キャンセル*"), bone("腰"), -1.0F});
        for (const BoneIndex twist : {bone("*腕捩"), bone("*手捩")}) {
            rig.fixed_axes.push_back({twist, model_.bones[twist].rest.translation, FixedAxis::Mode::redirect_keys});
        }
        const AngleLimits knee{{glm::radians(0.5F), 0.0F, 0.0F}, {glm::radians(180.0F), 0.0F, 0.0F}};
        add_chain("*足ＩＫ", "*足首", {{bone("*ひざ"), knee, 2.0F}, {bone("*足")}}, 40);
        add_chain("*つま先ＩＫ", "*つま先", {{bone("*足首")}}, 3);
    }

    void add_chain(std::string_view goal, std::string_view effector, std::vector<IkLink> links, std::uint32_t loops) {
        model_.rig.ik_chains.push_back({on_side(goal), bone(goal), bone(effector), std::move(links), loops});
    }

    float unit_;
    bool is_left_ = true;
    ModelBuilder model_;
    std::vector<glm::vec3> positions_;
};

}  // namespace
}  // namespace sinew::detail::mmd

namespace sinew {

Result<ModelPtr> make_standard_mmd_skeleton(const ReadOptions& options) {
    return detail::guarded(detail::Report{}, [&](detail::Report& report) {
        const float unit = detail::mmd::Input{{}, options, report}.metres_per_unit();
        return report.take(detail::mmd::SkeletonWriter{unit}.write().build(options.limits));
    });
}

}  // namespace sinew
