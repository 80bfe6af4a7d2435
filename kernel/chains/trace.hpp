// What follows from one assumption, and how long the proof of each consequence is.
#pragma once

#include "network.hpp"

namespace knobel::chains {

// The families of chains. From kNestedStatic on, a family's inner chains are those kNesting below.
enum Family : int {
    kStatic,
    kMultiple,
    kDynamic,
    kPlus,
    kNestedStatic,
    kNestedMultiple,
    kNestedDynamic,
    kLastFamily = kNestedDynamic + 4,
};
constexpr int kNesting = kNestedStatic - kStatic;

// The forms of a proof. The source of kGroupCases is a group, and that of the others a literal.
enum Form : int { kContradiction, kGroupCases, kTrueOrFalse };

enum Cause : int {
    kAssumed,
    kExcluded,
    kLastInGroup,
    kLocked,
    kHiddenPair,
    kNakedPair,
    kXWing,
    kInnerChain,
};

// A proof, given by what it takes to find it again.
struct Finding {
    int target, complexity, family;
    Form form;
    int source;
};

// One member of each base is true, and all of them lie in the covers. kLocked has one of each.
struct Pattern {
    Cause cause;
    int bases[2], covers[2];

    int size() const { return cause == kLocked ? 1 : 2; }
};

// Findings, each with its premises: the candidates that it needs an assumption to have ruled out.
struct Findings {
    struct Entry : Finding {
        int first_premise, last_premise;
    };

    void clear() {
        entries.clear();
        premises.clear();
    }

    // Its premises are those added since the last entry.
    void add(const Finding& finding) {
        const int first = entries.empty() ? 0 : entries.back().last_premise;
        entries.push_back({finding, first, length(premises)});
    }

    void add_premises(const Network& network, const Board& board, int group) {
        network.each_member(group, network.start[group] & ~board[group],
                            [&](int candidate) { premises.push_back(candidate); });
    }

    Span<int> premises_of(const Entry& entry) const {
        return {premises.data() + entry.first_premise, premises.data() + entry.last_premise};
    }

    // The shortest first.
    void sort() {
        std::sort(entries.begin(), entries.end(), [](const Entry& one, const Entry& other) {
            return one.complexity != other.complexity ? one.complexity < other.complexity
                                                      : one.target < other.target;
        });
    }

    std::vector<Entry> entries;
    std::vector<int> premises;
};

struct Fact {
    int literal;
    Cause cause;
    // A group, or a place in `patterns` or in `inner`.
    int reason;
    int first_parent, last_parent;
    // The weight of its heaviest line of ancestors, which its complexity cannot be less than.
    int bound;
    // 0 until it is known.
    int complexity;
};

class Trace {
  public:
    void clear() {
        facts.clear();
        parents.clear();
        patterns.clear();
        inner.clear();
        facts_before_inner.clear();
        clash[0] = clash[1] = -1;
    }

    bool has_clash() const { return clash[0] >= 0; }

    Span<int> parents_of(const Fact& fact) const {
        return {parents.data() + fact.first_parent, parents.data() + fact.last_parent};
    }

    int inner_complexity(const Fact& fact) const {
        return fact.cause == kInnerChain ? inner.entries[fact.reason].complexity : 0;
    }

    int find(int literal) const {
        int index = 0;
        while (facts[index].literal != literal) ++index;
        return index;
    }

    std::vector<Fact> facts;
    std::vector<int> parents;
    std::vector<Pattern> patterns;
    Findings inner;
    // For each inner chain, how many facts were known when it was looked for.
    std::vector<int> facts_before_inner;
    // Two facts that contradict each other.
    int clash[2] = {-1, -1};
};

// Walks from facts back to the assumption.
class Ancestry {
  public:
    explicit Ancestry(const Network& network) : seen_(2 * network.count()) {}

    // Both facts and all that they rest on, each once. They may be the same fact.
    const std::vector<int>& of(const Trace& trace, int one, int other) {
        ++walk_;
        found_.clear();
        visit(one);
        visit(other);
        for (int next = 0; next < length(found_); ++next) {
            for (const int parent : trace.parents_of(trace.facts[found_[next]])) visit(parent);
        }
        return found_;
    }

    int complexity(Trace& trace, int fact) {
        int& known = trace.facts[fact].complexity;
        if (!known) {
            known = length(of(trace, fact, fact));
            known += inner_complexity(trace);
        }
        return known;
    }

    // A fact that both ends rest on counts twice, but its inner chain once.
    int clash_complexity(const Trace& trace) {
        int sum = 0;
        for (const int end : trace.clash) sum += length(of(trace, end, end));
        if (trace.inner.entries.empty()) return sum;
        of(trace, trace.clash[0], trace.clash[1]);
        return sum + inner_complexity(trace);
    }

  private:
    void visit(int fact) {
        if (seen_[fact] != walk_) found_.push_back(fact);
        seen_[fact] = walk_;
    }

    int inner_complexity(const Trace& trace) const {
        int sum = 0;
        for (const int fact : found_) sum += trace.inner_complexity(trace.facts[fact]);
        return sum;
    }

    std::vector<std::uint64_t> seen_;
    std::uint64_t walk_ = 0;
    std::vector<int> found_;
};

}  // namespace knobel::chains
