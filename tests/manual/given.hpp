#pragma once

// What the manual's C++ samples name without declaring it: things that the reader is taken to have. The samples are
// never linked, so nothing here is defined. Of Sinew's headers, only the one that they take for granted belongs here.

#include <sinew/sinew.hpp>

#include <iostream>

namespace manual {

/// A sample may return an error, an exit status or whatever else its reader's function would.
struct Anything {
    template <class T>
    Anything(const T& value);
};

// Sinew's objects.
extern sinew::ModelPtr model, reloaded_model, witch, trousers, hat, castle;
extern sinew::ClipPtr clip, walk, run, wave, smile;
extern sinew::Instance character, hero, sword;
extern sinew::Crowd crowd;
extern sinew::Outfit outfit;
extern std::vector<sinew::Source> sources;
extern sinew::Curve contact_curve;
extern sinew::StageInput input;
extern sinew::BoneIndex hips, thigh, shin, knee_pad, foot, tail, upper_arm, forearm, hand, left_upper_arm, left_forearm,
    left_hand, right_hand;
extern sinew::IkChainIndex left_leg, right_leg;

// The host's values.
extern double seconds, walk_time, run_time, camera_yaw, share;
extern bool is_in_the_air;
extern glm::vec3 point_in_model_space;
extern glm::dvec3 position, origin, camera_position, door_handle, muzzle, aim, blast;
extern glm::quat heading, head_rotation;
extern glm::mat4 view, projection;
extern std::vector<std::byte> bytes, pmx_bytes, vmd_bytes;
extern std::vector<sinew::SkinnedVertex> vertices;
extern std::string base_url;

// The host's code.
struct ThreadPool {
    void submit(std::function<void()> job);
};
struct StickReader : sinew::FormatReader {
    [[nodiscard]] std::string_view name() const noexcept override;
    [[nodiscard]] bool matches(std::span<const std::byte> file) const override;
    [[nodiscard]] sinew::Result<sinew::FileContents> read(std::span<const std::byte> file,
                                                          const sinew::ReadOptions& options) const override;
};
extern ThreadPool pool;
extern sinew::ParallelFor parallel_for;
extern std::shared_ptr<sinew::Driver> lip_sync;
extern sinew::Terrain& terrain;

double hills(double x, double z);
void capture_pointer(bool is_captured);
void open_menu();
void upload(std::span<const glm::mat4> palettes);
void draw(const sinew::Instance& instance);
void draw(const glm::mat4& view_matrix, const glm::mat4& model_matrix);
void wound(std::string_view part, const glm::dvec3& point, const glm::vec3& normal);

}  // namespace manual
