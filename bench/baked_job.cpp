#include "bench/baked_job.hpp"

#include "bench/agreement.hpp"
#include "bench/sinew_jobs.hpp"
#include "tests/support/temporary_folder.hpp"

#include <sinew/readers/baked/baked.hpp>
#include <sinew/readers/load.hpp>
#include <sinew/runtime/instance.hpp>
#include <sinew/runtime/physics/bullet.hpp>

namespace sinew::bench {
namespace {

class BakedJob final : public Job {
public:
    explicit BakedJob(const std::string& model) {
        value_or_throw(save_baked(path_, *value_or_throw(load_model(model)), {.textures_outside = true}));
    }

    void run() override {
        const Instance instance{value_or_throw(load_baked(path_)), {.physics = bullet_physics()}};
        answer_.counts = {instance.model().mesh().indices.size() / 3, instance.model().clips().size()};
    }

    [[nodiscard]] Answer answer() const override { return answer_; }

private:
    test::TemporaryFolder folder_;
    std::string path_ = folder_.path("model.sinew");
    Answer answer_;
};

}  // namespace

JobPtr sinew_load_baked(const std::string& model) {
    JobPtr job = std::make_unique<BakedJob>(model);
    check_agreement(*job, *sinew_load(model), {});
    return job;
}

}  // namespace sinew::bench
