// The learned clauses, each watched through its first two literals.
#pragma once

#include <utility>

#include "assignment.hpp"

namespace knobel::tables {

class Clauses {
  public:
    explicit Clauses(int variable_count) : watchers_(2 * variable_count) {}

    // `glue` is the number of decision levels in the clause; the fewer, the more useful it is.
    Reason add(const std::vector<Literal>& literals, int glue) {
        const std::uint32_t start = words_.size();
        words_.insert(words_.end(), {std::uint32_t(literals.size()), std::uint32_t(glue), ++clock_});
        words_.insert(words_.end(), literals.begin(), literals.end());
        watch(start);
        return {Reason::kClause, start};
    }

    const Literal* begin(std::uint32_t clause) const { return &words_[clause + kLiterals]; }
    const Literal* end(std::uint32_t clause) const { return begin(clause) + words_[clause + kSize]; }
    void mark_used(std::uint32_t clause) { words_[clause + kLastUse] = clock_; }

    // Assigns what the clauses force now that a literal is false. Returns a violated one, if any.
    Reason propagate(Literal falsified, Assignment& assignment) {
        std::vector<Watcher>& watchers = watchers_[falsified];
        Reason conflict{};
        auto kept = watchers.begin();
        for (Watcher watcher : watchers) {
            if (conflict || assignment.is_true(watcher.blocker) ||
                !moves_on(watcher, falsified, assignment, conflict)) {
                *kept++ = watcher;
            }
        }
        watchers.erase(kept, watchers.end());
        return conflict;
    }

    bool is_watched(Literal literal) const { return !watchers_[literal].empty(); }
    bool is_due_for_reduction() const { return clock_ >= next_reduction_ || words_.size() > kMaxWords; }

    // Keeps the clauses of low glue, and of the others the half that was used last.
    void reduce() {
        std::vector<std::uint32_t> clauses;
        for (std::uint32_t at = 0; at < words_.size(); at = end(at) - words_.data()) {
            clauses.push_back(at);
        }
        // A stable sort, so that every platform keeps the same clauses.
        std::stable_sort(clauses.begin(), clauses.end(), [&](auto one, auto other) {
            return words_[one + kLastUse] > words_[other + kLastUse];
        });
        const auto others = std::stable_partition(clauses.begin(), clauses.end(), [&](auto clause) {
            return words_[clause + kGlue] <= kGlueToKeep;
        });
        clauses.erase(others + (clauses.end() - others) / 2, clauses.end());

        const std::vector<std::uint32_t> old = std::exchange(words_, {});
        for (auto& watchers : watchers_) watchers = {};
        for (const std::uint32_t clause : clauses) {
            if (words_.size() > kMaxWords / 2) break;
            const std::uint32_t start = words_.size(), *words = &old[clause];
            words_.insert(words_.end(), words, words + kLiterals + words[kSize]);
            watch(start);
        }
        next_reduction_ = clock_ + (interval_ += kIntervalGrowth);
    }

  private:
    // A clause's words.
    enum { kSize, kGlue, kLastUse, kLiterals };
    static constexpr std::uint32_t kGlueToKeep = 3, kFirstInterval = 2000, kIntervalGrowth = 300;
    // 32 MiB.
    static constexpr std::size_t kMaxWords = 8 << 20;

    struct Watcher {
        std::uint32_t clause;
        // While this is true, the clause need not be looked at.
        Literal blocker;
    };

    void watch(std::uint32_t clause) {
        const Literal* literals = begin(clause);
        watchers_[literals[0]].push_back({clause, literals[1]});
        watchers_[literals[1]].push_back({clause, literals[0]});
    }

    // Returns whether the clause now watches another literal.
    bool moves_on(Watcher& watcher, Literal falsified, Assignment& assignment, Reason& conflict) {
        Literal* const literals = &words_[watcher.clause + kLiterals];
        const Literal other = watcher.blocker = literals[0] ^ literals[1] ^ falsified;
        if (assignment.is_true(other)) return false;
        Literal* const last = literals + words_[watcher.clause + kSize];
        Literal* open = literals + 2;
        while (open != last && assignment.is_false(*open)) ++open;
        if (open == last) {
            const Reason reason{Reason::kClause, watcher.clause};
            if (assignment.is_false(other)) conflict = reason;
            else assignment.assign(other, reason);
            return false;
        }
        if (assignment.is_true(*open)) {
            watcher.blocker = *open;
            return false;
        }
        literals[0] = other;
        literals[1] = std::exchange(*open, falsified);
        watchers_[literals[1]].push_back(watcher);
        return true;
    }

    std::vector<std::uint32_t> words_;
    std::vector<std::vector<Watcher>> watchers_;
    // Counts the clauses that were added.
    std::uint32_t clock_ = 0, interval_ = kFirstInterval, next_reduction_ = kFirstInterval;
};

}  // namespace knobel::tables
