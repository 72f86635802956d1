#include "runtime/baking/work_meter.hpp"

#include "runtime/transfer/state_access.hpp"
#include "src/formula_cost.hpp"
#include "src/report.hpp"
#include "src/text.hpp"

namespace sinew::detail {
namespace {

// A rig's work is its worst. Most iterations aren't needed, and most bodies touch few others.
constexpr double usual_share_of_rig = 0.5;
constexpr double usual_share_of_physics = 0.25;
constexpr double work_of_a_formula_step = 0.125;

double cost_of_posing(const Model& model, const RigWork& rig) noexcept {
    const std::size_t numbers = model.mesh().sections.size() + model.materials().size() + model.numbers().size();
    return static_cast<double>(3 * model.skeleton().size() + model.morphs().size()) +
           static_cast<double>(numbers) / 16.0 + usual_share_of_rig * rig.frame;
}

}  // namespace

WorkMeter::WorkMeter(const Model& model, const Clip& clip, const Limits& limits)
    : limits_(limits),
      physics_(model.rig().physics),
      place_(concat("clip ", quote(clip.name()))),
      rig_(measure_rig_work(model)),
      moment_(cost_of_posing(model, rig_) + static_cast<double>(clip.channels().size()) +
              work_of_a_formula_step * static_cast<double>(count_formula_steps(clip.channels()))) {}

void WorkMeter::add_to_each_moment(const Model& other) { moment_ += cost_of_posing(other, measure_rig_work(other)); }

double WorkMeter::cost(double moments, double body_seconds, double spring_seconds) const noexcept {
    const double simulation = body_seconds * physics_.steps_per_second * rig_.body_step +
                              spring_seconds * physics_.spring_steps_per_second * rig_.spring_step;
    return moments * moment_ + usual_share_of_physics * simulation;
}

void WorkMeter::expect(double moments, double body_seconds, double spring_seconds) const {
    check_product(spent_ + cost(moments, body_seconds, spring_seconds), limits_.max_bake_work,
                  "or more units of work to sample it", "max_bake_work", place_);
}

void WorkMeter::count(double moments, double body_seconds, double spring_seconds) {
    expect(moments, body_seconds, spring_seconds);
    spent_ += cost(moments, body_seconds, spring_seconds);
}

void WorkMeter::count(RigSolver& solver) {
    spent_ += usual_share_of_rig * rig_.least_squares_step *
              static_cast<double>(StateAccess::take_least_squares_steps(solver));
    count(1.0);
}

void WorkMeter::check_bytes(std::uint64_t bytes) const {
    check_limit(bytes, limits_.max_unpacked_bytes, "bytes of samples", "max_unpacked_bytes", place_);
}

}  // namespace sinew::detail
