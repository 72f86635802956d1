#include "tests/support/expect.hpp"

#include <sinew/runtime/roles.hpp>

#include <map>
#include <random>
#include <sstream>

namespace sinew::test {
namespace {

using enum BoneRole;

std::string replaced(std::string text, const std::string& mark, const std::string& with) {
    for (std::size_t place = 0; (place = text.find(mark, place)) != std::string::npos; place += with.size()) {
        text.replace(place, mark.size(), with);
    }
    return text;
}

/// A skeleton with the roles that it should be found to have, from lines such as "Hips > #Thigh=upper_leg".
/// A line starts at a root or at a known bone. One with a # is made for both sides. A name that starts with !
/// has no skin.
class Figure {
public:
    Figure(const std::vector<std::string>& lines, const std::string& left = "L", const std::string& right = "R") {
        for (const std::string& line : lines) {
            if (line.find('#') == std::string::npos) {
                add_line(line, "", 0.0F);
            } else {
                add_line(replaced(line, "#", left), "left_", 1.0F);
                add_line(replaced(line, "#", right), "right_", -1.0F);
            }
        }
    }

    Bone& operator[](const std::string& name) { return builder.bones[indices_.at(name)]; }
    [[nodiscard]] BoneIndex index(const std::string& name) const { return indices_.at(name); }
    [[nodiscard]] ModelPtr model() const { return must(builder.build()); }

    /// The name of each bone that has a role, with the role's.
    [[nodiscard]] std::map<std::string, std::string> found(const std::vector<RoleCorrection>& corrections = {}) const {
        std::map<std::string, std::string> named;
        const std::vector<BoneRole> roles = must(find_bone_roles(*model(), corrections));
        for (std::size_t bone = 0; bone < roles.size(); ++bone) {
            if (roles[bone] != none) {
                named[builder.bones[bone].name] = to_string(roles[bone]);
            }
        }
        return named;
    }

    ModelBuilder builder;
    std::map<std::string, std::string> expected;

private:
    void add_line(const std::string& line, const std::string& side, float outwards) {
        std::istringstream items{replaced(line, " > ", "\n")};
        BoneIndex parent;
        for (std::string item; std::getline(items, item);) {
            const std::size_t start = item.starts_with('!') ? 1 : 0;
            const std::size_t end = std::min(item.find('='), item.size());
            const std::string name = item.substr(start, end - start);
            if (!indices_.contains(name)) {
                indices_[name] = add_bone(name, parent, outwards, start == 0);
            }
            if (end < item.size()) {
                expected[name] = side + item.substr(end + 1);
            }
            parent = indices_[name];
        }
    }

    /// The trunk goes up, and limbs outwards. A root that has no skin is on the floor.
    BoneIndex add_bone(const std::string& name, BoneIndex parent, float outwards, bool has_skin) {
        Bone bone{.name = name, .parent = parent};
        bone.rest.translation = {0.1F * outwards, outwards == 0.0F && (has_skin || parent.valid()) ? 0.1F : 0.0F, 0.0F};
        const BoneIndex index = builder.add_bone(bone);
        if (has_skin) {
            builder.mesh.vertices.positions.emplace_back(0.0F);
            builder.mesh.vertices.influences.push_back({{PaletteIndex{index.value()}, 1.0F}});
        }
        return index;
    }

    std::map<std::string, BoneIndex> indices_;
};

void expect_roles(const Figure& figure) { EXPECT_EQ(figure.found(), figure.expected); }

Figure mixamo(const std::string& left = "Left", const std::string& right = "Right") {
    return {{"!Armature > m:Hips=hips > m:Spine=spine > m:Spine1=chest > m:Spine2=upper_chest > m:Neck=neck",
             "m:Neck > m:Head=head > !m:HeadTop_End", "m:Head > m:#Eye=eye",
             "m:Spine2 > m:#Shoulder=shoulder > m:#Arm=upper_arm > m:#ForeArm=lower_arm > m:#Hand=hand",
             "m:#Hand > m:#HandThumb1=thumb_metacarpal > m:#HandThumb2=thumb_proximal > m:#HandThumb3=thumb_distal",
             "m:#Hand > m:#HandPinky1=little_proximal > m:#HandPinky2=little_intermediate",
             "m:#HandPinky2 > m:#HandPinky3=little_distal > !m:#HandPinky4",
             "m:Hips > m:#UpLeg=upper_leg > m:#Leg=lower_leg > m:#Foot=foot > m:#ToeBase=toes > !m:#Toe_End"},
            left,
            right};
}

TEST(BoneRoles, Mixamo) { expect_roles(mixamo()); }

TEST(BoneRoles, Unreal) {
    expect_roles({{"!root > pelvis=hips > spine_01=spine > spine_02 > spine_03=chest > spine_04",
                   "spine_04 > spine_05=upper_chest > neck_01=neck > neck_02 > head=head",
                   "!root > !ik_foot_root > !ik_foot_#", "!root > !ik_hand_gun > !ik_hand_#",
                   "spine_05 > clavicle_#=shoulder > !upperarm_#=upper_arm > upperarm_twist_01_#",
                   "upperarm_# > !lowerarm_#=lower_arm > lowerarm_twist_01_#", "lowerarm_# > wrist_inner_#",
                   "lowerarm_# > hand_#=hand > index_metacarpal_# > index_01_#=index_proximal",
                   "index_01_# > index_02_#=index_intermediate > index_03_#=index_distal",
                   "pelvis > thigh_#=upper_leg > calf_#=lower_leg > foot_#=foot > ball_#=toes"},
                  "l",
                  "r"});
}

TEST(BoneRoles, RigifyPrefersTheBonesThatDeform) {
    expect_roles({{"!root > !torso > !MCH-ROT-head > !head", "!root > !upper_arm_fk.# > !forearm_fk.# > !hand_fk.#",
                   "!root > !ORG-spine > !ORG-thigh.# > !ORG-shin.# > !ORG-foot.# > !ORG-toe.#",
                   "!root > DEF-spine=hips > DEF-spine.001=spine > DEF-spine.002=chest > DEF-spine.003=upper_chest",
                   "DEF-spine.003 > DEF-spine.004=neck > DEF-spine.005 > DEF-spine.006=head",
                   "DEF-spine.003 > DEF-shoulder.#=shoulder > DEF-upper_arm.#=upper_arm > DEF-upper_arm.#.001",
                   "DEF-upper_arm.#.001 > DEF-forearm.#=lower_arm > DEF-forearm.#.001 > DEF-hand.#=hand",
                   "DEF-hand.# > DEF-palm.01.# > DEF-f_ring.01.#=ring_proximal > DEF-f_ring.02.#=ring_intermediate",
                   "DEF-spine > DEF-pelvis.#", "DEF-spine > DEF-thigh.#=upper_leg > DEF-thigh.#.001",
                   "DEF-thigh.#.001 > DEF-shin.#=lower_leg > DEF-shin.#.001 > DEF-foot.#=foot > DEF-toe.#=toes"}});
}

TEST(BoneRoles, VRoid) {
    expect_roles({{"!Root > J_Bip_C_Hips=hips > J_Bip_C_Spine=spine > J_Bip_C_Chest=chest > J_Bip_C_Neck=neck",
                   "J_Bip_C_Neck > J_Bip_C_Head=head > J_Sec_Hair1_01", "J_Bip_C_Head > J_Adj_#_FaceEye=eye",
                   "J_Bip_C_Chest > J_Sec_#_Bust1", "J_Bip_C_Chest > J_Bip_#_UpperArm=upper_arm",
                   "J_Bip_#_UpperArm > J_Sec_#_TopsUpperArmInside",
                   "J_Bip_#_UpperArm > J_Bip_#_LowerArm=lower_arm > J_Bip_#_Hand=hand",
                   "J_Bip_C_Hips > J_Bip_#_UpperLeg=upper_leg > J_Bip_#_LowerLeg=lower_leg > J_Bip_#_Foot=foot"}});
}

TEST(BoneRoles, BipedHangsLegsOnTheSpineAndNumbersItsFingers) {
    Figure figure{{"!Bip01 > Bip01 Pelvis=hips > Bip01 Spine=spine > Bip01 Spine1=chest > Bip01 Neck=neck",
                   "Bip01 Neck > Bip01 Head=head > !Bip01 HeadNub", "Bip01 Neck > Bip01 # Clavicle=shoulder",
                   "Bip01 # Clavicle > Bip01 # UpperArm=upper_arm > Bip01 # Forearm=lower_arm > Bip01 # Hand=hand",
                   "Bip01 # Hand > Bip01 # Finger2=middle_proximal",
                   "Bip01 # Hand > Bip01 # Finger1=index_proximal > Bip01 # Finger11=index_intermediate",
                   "Bip01 # Hand > Bip01 # Finger0=thumb_proximal > Bip01 # Finger01=thumb_distal",
                   "Bip01 Spine > Bip01 # Thigh=upper_leg > Bip01 # Calf=lower_leg > Bip01 # Foot=foot"}};
    for (const std::string hand : {"Bip01 L ", "Bip01 R "}) {
        figure[hand + "Finger0"].rest.translation = {0.0F, 0.0F, 0.04F};
        figure[hand + "Finger1"].rest.translation.z = 0.02F;
    }
    expect_roles(figure);
}

TEST(BoneRoles, CharacterCreator) {
    expect_roles({{"!CC_Base_BoneRoot > CC_Base_Hip=hips > CC_Base_Waist=spine > CC_Base_Spine01=chest",
                   "CC_Base_Spine01 > CC_Base_NeckTwist01=neck > CC_Base_NeckTwist02 > CC_Base_Head=head",
                   "CC_Base_Head > CC_Base_FacialBone > CC_Base_UpperJaw", "CC_Base_FacialBone > CC_Base_JawRoot=jaw",
                   "CC_Base_Spine01 > !CC_Base_#_Upperarm=upper_arm > !CC_Base_#_Forearm=lower_arm",
                   "CC_Base_#_Forearm > CC_Base_#_ElbowShareBone",
                   "CC_Base_#_Forearm > CC_Base_#_Hand=hand > CC_Base_#_Mid1=middle_proximal",
                   "CC_Base_Hip > CC_Base_Pelvis > !CC_Base_#_Thigh=upper_leg > !CC_Base_#_Calf=lower_leg",
                   "CC_Base_#_Calf > CC_Base_#_Foot=foot > CC_Base_#_ToeBase=toes > CC_Base_#_IndexToe1"}});
}

TEST(BoneRoles, QuaterniusHasFreeFeetAndPalmBones) {
    Figure figure{{"!Root > Body=hips > Hips > Abdomen=spine > Torso=chest > Chest=upper_chest > Neck=neck > Head=head",
                   "Chest > UpperArm.#=upper_arm > LowerArm.#=lower_arm > Wrist.#=hand > Index1.#",
                   "Index1.# > Index2.#=index_proximal > Index3.#=index_intermediate > Index4.#=index_distal",
                   "Body > UpperLeg.#=upper_leg > LowerLeg.#=lower_leg", "Root > Foot.#=foot", "Root > !PT.#"}};
    figure["Index1.L"].rest.translation *= 0.2F;
    figure["Index1.R"].rest.translation *= 0.2F;
    expect_roles(figure);
}

TEST(BoneRoles, KayKitEndsItsForearmAtTheWrist) {
    expect_roles({{"!root > hips=hips > spine=spine > chest=chest > head=head", "!root > !kneeIK.#",
                   "!root > !control-toe-roll.# > !IK-foot.#", "!Knight_Head",
                   "chest > upperarm.#=upper_arm > lowerarm.#=lower_arm > !wrist.#=hand > hand.# > handslot.#",
                   "hips > upperleg.#=upper_leg > lowerleg.#=lower_leg > foot.#=foot > toes.#=toes"},
                  "l",
                  "r"});
}

TEST(BoneRoles, NamesOfJointsOrMereNumbers) {
    expect_roles(
        {{"pelvis=hips > spine1=spine", "spine1 > #_collar=shoulder > #_shoulder=upper_arm > #_elbow=lower_arm",
          "#_elbow > #_wrist=hand", "pelvis > #_hip=upper_leg > #_knee=lower_leg > #_ankle=foot > #_foot=toes"}});
    expect_roles({{"torso_1=hips > torso_2=spine > neck_1=neck > neck_2=head",
                   "torso_2 > arm_#_1=upper_arm > arm_#_2=lower_arm > arm_#_3=hand",
                   "torso_1 > leg_#_1=upper_leg > leg_#_2=lower_leg > leg_#_3=foot > leg_#_5=toes"}});
}

TEST(BoneRoles, Minecraft) {
    expect_roles({{"head=head > hat", "body=spine > jacket", "#Arm=upper_arm > #Item", "#Arm > #ArmLayer",
                   "#Leg=upper_leg > #Pants"},
                  "left",
                  "right"});
    expect_roles({{"!root=hips > Head=head", "root > Body=spine", "root > #Arm=upper_arm", "root > #Leg=upper_leg"}});
}

Figure mmd() {
    Figure figure{
        {"!全ての親 > !センター > !グルーブ > !腰 > 下半身=hips", "全ての親 > !#足IK親 > !#足ＩＫ > !#つま先ＩＫ",
         "腰 > 上半身=spine > 上半身２=chest > 首=neck > 頭=head > !両目", "頭 > #目=eye > !#目先",
         "上半身２ > #鎖骨 > !#肩P > #肩=shoulder > !#肩C > #腕=upper_arm",
         "#腕 > #腕捩 > #ひじ=lower_arm > #手捩 > #手首=hand",
         "#手首 > #親指１=thumb_proximal > #親指２=thumb_distal > !#親指先",
         "#手首 > #人指1=index_proximal > #人指2=index_intermediate > #人指3=index_distal",
         "下半身 > !腰キャンセル# > #足D > #ひざD > #足首D > #足先EX",
         "腰キャンセル# > !#足=upper_leg > !#ひざ=lower_leg > !#足首=foot > !#つま先=toes"},
        "左",
        "右"};
    for (const std::string name : {"左足", "左ひざ", "左足首", "右足", "右ひざ", "右足首"}) {
        figure.builder.rig.inheritances.push_back({figure.index(name + "D"), figure.index(name), 1.0F});
    }
    return figure;
}

TEST(BoneRoles, MmdLegsAreThoseThatMotionsDrive) { expect_roles(mmd()); }

TEST(BoneRoles, SecondNamesServeWhereFirstOnesSayNothing) {
    Figure figure{{"a > b=hips > c=upper_leg > d=lower_leg", "b > e=upper_leg", "a > f=spine > g=head"}};
    for (const auto& [name, second] : std::map<std::string, std::string>{{"b", "lower body"},
                                                                         {"c", "leg_L"},
                                                                         {"d", "knee_L"},
                                                                         {"e", "leg_R"},
                                                                         {"f", "upper body"},
                                                                         {"g", "head"}}) {
        figure[name].second_name = second;
    }
    figure.expected["c"] = "left_upper_leg";
    figure.expected["d"] = "left_lower_leg";
    figure.expected["e"] = "right_upper_leg";
    expect_roles(figure);
}

TEST(BoneRoles, SidesAreExchangedOnlyIfTheFigurePlainlyFacesForward) {
    for (const float ahead : {0.1F, 0.0F, -0.1F}) {
        Figure misnamed = mixamo("Right", "Left");
        misnamed["m:LeftToeBase"].rest.translation.z = ahead;
        misnamed["m:RightToeBase"].rest.translation.z = ahead;
        EXPECT_EQ(misnamed.found(), ahead > 0.0F ? misnamed.expected : mixamo().expected) << ahead;
    }
}

TEST(BoneRoles, WhatIsNoHumanoidGetsNone) {
    expect_roles({{"crate > body > lid > armature > earring_#", "body > #_wing", "body > front_leg_#"}});
}

TEST(BoneRoles, CorrectionsComeFirstThenTheModelsOwnThenGuesses) {
    Figure figure{{"hips=hips > x=spine > skull=head > head", "x > a=left_upper_arm > forearm_l=left_lower_arm",
                   "forearm_l > hand_l"}};
    figure["skull"].role = head;
    figure["hand_l"].role = left_hand;
    figure["x"].role = left_upper_arm;
    EXPECT_EQ(figure.found({{"a", left_upper_arm}, {"hand_l", none}}), figure.expected);
}

TEST(BoneRoles, BadCorrectionsAreNamed) {
    const ModelPtr model = mixamo().model();
    const auto correct = [&](const std::vector<RoleCorrection>& list) { return find_bone_roles(*model, list); };
    EXPECT_TRUE(fails_with(correct({{"m:Haed", head}}), Code::unknown_name, {"m:Haed", "m:Head"}));
    EXPECT_TRUE(fails_with(correct({{"m:Head", head}, {"m:Neck", head}}), Code::invalid_argument, {"correction 1"}));
    EXPECT_TRUE(fails_with(correct({{"m:Head", head}, {"m:Head", neck}}), Code::invalid_argument, {"same bone"}));
    EXPECT_TRUE(fails_with(correct({{"m:Neck", head}, {"m:Head", neck}}), Code::invalid_rig, {"above", "m:Head"}));
    EXPECT_TRUE(fails_with(correct({{"m:LeftHand", right_hand}, {"m:LeftArm", left_upper_arm}}), Code::invalid_rig));
}

TEST(BoneRoles, AnyTreeOfKnownNamesGetsNoRoleTwice) {
    std::mt19937 random{5};
    for (int round = 0; round < 40; ++round) {
        Figure figure = round % 2 == 0 ? mixamo() : mmd();
        for (std::size_t bone = 0; bone < figure.builder.bones.size(); ++bone) {
            const std::size_t back = 1 + random() % 4;
            figure.builder.bones[bone].parent = back <= bone ? BoneIndex{bone - back} : BoneIndex{};
        }
        std::vector<BoneRole> roles = must(find_bone_roles(*figure.model()));
        std::erase(roles, none);
        std::ranges::sort(roles);
        EXPECT_FALSE(roles.empty());
        EXPECT_EQ(std::ranges::adjacent_find(roles), roles.end());
    }
}

TEST(MorphRoles, UsualSpellings) {
    using enum MorphRole;
    const std::map<MorphRole, std::vector<std::string_view>> names{
        {aa, {"あ", "A", "aa", "vrc.v_aa", "viseme_aa", "Face.M_F00_000_00_Fcl_MTH_A", "Face.A"}},
        {ee, {"え", "E", "vrc.v_e", "Fcl_MTH_E"}},
        {blink, {"まばたき", "Blink", "Fcl_EYE_Close"}},
        {blink_left, {"ウィンク", "ウィンク２", "Blink_L", "blinkLeft", "Fcl_EYE_Close_L"}},
        {blink_right, {"ウィンク右", "ｳｨﾝｸ２右", "vrc.blink_right"}},
        {happy, {"笑い", "Joy", "Fcl_ALL_Joy"}},
        {eye_blink_left, {"eyeBlinkLeft", "eyeBlink_L", "EyeBlinkLeft", "blendShape1.eyeBlink_L", "Head_eyeBlinkLeft"}},
        {mouth_lower_down_right, {"mouthLowerDownRight", "mouth_lower_down_R"}},
        {none,
         {"", ".", "あ２", "Hair_A", "Fcl_BRW_Angry", "Fcl_MTH_Close", "Fcl_EYE_Joy_L", "jawOpenWide",
          "jawOpen+mouthClose"}}};
    for (const auto& [role, spellings] : names) {
        for (const std::string_view name : spellings) {
            EXPECT_EQ(to_string(guess_morph_role(name)), to_string(role)) << name;
        }
    }
    for (std::size_t role = 1; role < morph_role_count; ++role) {
        EXPECT_EQ(guess_morph_role(to_string(static_cast<MorphRole>(role))), static_cast<MorphRole>(role));
    }
}

TEST(MorphRoles, NothingIsAppliedTwice) {
    using enum MorphRole;
    Figure figure = mixamo();
    std::vector<Morph>& morphs = figure.builder.morphs;
    for (const char* name :
         {"Face.jawOpen", "Teeth.jawOpen", "ウィンク", "ウィンク２", "A", "inner", "あ", "x", "Joy", "y"}) {
        morphs.push_back({.name = name});
    }
    morphs[4].group = {{MorphIndex{5}}};
    morphs[5].group = {{MorphIndex{6}}};
    morphs[7].role = happy;
    morphs[9].second_name = "blink";
    const std::vector<MorphRole> expected{jaw_open, jaw_open, none, blink_left, aa, none, none, happy, none, blink};
    EXPECT_EQ(find_morph_roles(*figure.model()), expected);

    const ModelPtr copy = must(with_roles(*figure.model()));
    EXPECT_EQ(copy->morphs()[3].role, blink_left);
    EXPECT_EQ(copy->skeleton().find(left_lower_leg), figure.index("m:LeftLeg"));
}

}  // namespace
}  // namespace sinew::test
