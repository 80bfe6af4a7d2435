// Chooses the next decision: the unassigned variable that recent conflicts involved most (VSIDS).
#pragma once

#include <algorithm>
#include <vector>

namespace knobel::tables {

// A decision assigns hundreds of variables, so a scan for the highest is quicker than a heap.
// Activities are integers, so that every platform makes the same decisions.
class Activities {
  public:
    explicit Activities(int variable_count)
        : activities_(variable_count), of_unassigned_(variable_count) {
        of_unassigned_.resize(variable_count + kLanes, kAssigned);
    }

    void on_assigned(int variable) { of_unassigned_[variable] = kAssigned; }

    void on_unassigned(int variable) {
        of_unassigned_[variable] = activities_[variable];
        last_choice_ = kNone;
    }

    // Only for a variable that is assigned, and once for each conflict.
    void bump(int variable) { activities_[variable] += increment_; }

    void decay() {
        increment_ += increment_ / kDecayDivisor;
        if (increment_ < kMaxIncrement) return;
        increment_ >>= kRescaleShift;
        for (int& activity : activities_) activity >>= kRescaleShift;
        for (int& activity : of_unassigned_) activity >>= kRescaleShift;
    }

    // The first of the most active. There must be an unassigned one.
    int highest() {
        // On a sparse grid, most decisions meet no conflict and tie with the one before.
        const int tie = last_choice_ == kNone ? kNone : find(activities_[last_choice_], last_choice_);
        return last_choice_ = tie == kNone ? find(highest_activity(), 0) : tie;
    }

  private:
    static constexpr int kLanes = 4, kAssigned = -1, kNone = -1;
    using Lanes = int __attribute__((vector_size(kLanes * sizeof(int))));
    // An activity stays below kDecayDivisor times the increment, which fits an int.
    static constexpr int kDecayDivisor = 50, kMaxIncrement = 1 << 24, kRescaleShift = 4;

    Lanes lanes_at(std::size_t variable) const {
        Lanes lanes;
        __builtin_memcpy(&lanes, &of_unassigned_[variable], sizeof lanes);
        return lanes;
    }

    int highest_activity() const {
        Lanes best = lanes_at(0);
        for (std::size_t at = kLanes; at < activities_.size(); at += kLanes) {
            const Lanes next = lanes_at(at);
            best = next > best ? next : best;
        }
        return std::max({best[0], best[1], best[2], best[3]});
    }

    int find(int activity, int from) const {
        const auto found = std::find(of_unassigned_.begin() + from, of_unassigned_.end(), activity);
        return found == of_unassigned_.end() ? kNone : found - of_unassigned_.begin();
    }

    std::vector<int> activities_, of_unassigned_;
    int increment_ = kMaxIncrement >> kRescaleShift, last_choice_ = kNone;
};

}  // namespace knobel::tables
