// The entry point: looks for chains of one family, and writes the shortest proof as numbers.
// src/knobel/sudoku/logic/proofs/decoding.py reads them. [x] is a count of numbers, and then x.
//
//   answer = work, [lead...], proof or nothing     proof  = family, form, source, target,
//   lead   = form, source, target, complexity               complexity, [line...]...
//   line   = literal, cause, [parent...], [group... or proof]
//
// A parent is an earlier line of the same branch. Candidates and groups are given by their ids.
#pragma once

#include <string_view>

#include "dynamic_chains.hpp"

namespace knobel::chains {

using Numbers = std::vector<std::int32_t>;

class ProofWriter {
  public:
    ProofWriter(Workspace& workspace, Numbers& numbers)
        : workspace_(workspace), network_(workspace.network), chains_(workspace), out_(numbers) {}

    void write_lead(const Finding& finding) {
        const int source = finding.source;
        write({finding.form, finding.form == kGroupCases ? network_.groups[source].id : id_of(source),
               id_of(finding.target), finding.complexity});
    }

    // Follows the assumptions again, which gives the same facts as before.
    void write_proof(const Board& board, const Finding& finding) {
        write({finding.family});
        write_lead(finding);
        if (finding.family < kDynamic) {
            workspace_.static_chains.shortest(board, finding.family, candidate_of(finding.target));
        }
        chains_.each_case(board, finding.form, finding.source, [&](int assumption) {
            const int mark = open();
            if (finding.family < kDynamic) write_static_branch(candidate_of(assumption));
            if (finding.family >= kDynamic) write_branch(board, finding, assumption);
            close(mark);
        });
    }

    int open() {
        out_.push_back(0);
        return length(out_);
    }

    void close(int mark) { out_[mark - 1] = length(out_) - mark; }

  private:
    void write(std::initializer_list<std::int32_t> numbers) {
        for (const std::int32_t number : numbers) out_.push_back(number);
    }

    int id_of(int literal) const { return 2 * network_.ids[candidate_of(literal)] + is_on(literal); }

    // The search ran from the target, so each link is turned round.
    void write_static_branch(int member) {
        int line = 0, pair = -1;
        workspace_.static_chains.each_link(member, [&](const StaticChains::Link& link) {
            const int literal = id_of(on(link.excluded));
            if (pair < 0) write({literal, kAssumed, 0, 0});
            if (pair >= 0) write({literal, kLastInGroup, 1, line++, 1, network_.groups[pair].id});
            write({id_of(off(link.excluder)), kExcluded, 1, line++, 0});
            pair = link.pair;
        });
    }

    void write_branch(const Board& board, const Finding& finding, int assumption) {
        Trace trace;
        chains_.follow(board, finding.family, assumption, trace);
        std::vector<int> lines(trace.facts.size(), -1);
        lines[0] = 0;
        for (const int index : chains_.needed(trace, finding)) lines[index] = 0;
        for (int index = 0, line = 0; index < length(lines); ++index) {
            if (lines[index] < 0) continue;
            lines[index] = line++;
            const Fact& fact = trace.facts[index];
            write({id_of(fact.literal), fact.cause});
            int mark = open();
            for (const int parent : trace.parents_of(fact)) write({lines[parent]});
            close(mark);
            mark = open();
            write_reason(board, trace, fact);
            close(mark);
        }
    }

    void write_reason(const Board& board, const Trace& trace, const Fact& fact) {
        if (fact.cause == kLastInGroup) {
            write({network_.groups[fact.reason].id});
        } else if (fact.cause == kInnerChain) {
            Board then = board;
            for (int index = 0; index < trace.facts_before_inner[fact.reason]; ++index) {
                const int literal = trace.facts[index].literal;
                if (!is_on(literal)) network_.remove(then, candidate_of(literal));
            }
            write_proof(then, trace.inner.entries[fact.reason]);
        } else if (fact.cause >= kLocked) {
            const Pattern& pattern = trace.patterns[fact.reason];
            for (const int* groups : {pattern.bases, pattern.covers}) {
                for (int at = 0; at < pattern.size(); ++at) write({network_.groups[groups[at]].id});
            }
        }
    }

    Workspace& workspace_;
    const Network& network_;
    DynamicChains chains_;
    Numbers& out_;
};

struct Request {
    int family;
    // The form and the source of a lead, to follow only that. A form of -1 means all.
    int form, source;
    // In thousands of the workspace's units. The search finds nothing if it needs more.
    int budget;
};

constexpr int kWorkUnit = 1000;

inline std::vector<int> assumptions_for(const Network& network, const Request& request) {
    std::vector<int> assumptions;
    for (int candidate = 0; candidate < network.count(); ++candidate) {
        const bool is_source = network.ids[candidate] == candidate_of(request.source);
        bool wanted = request.form < 0 || (request.form != kGroupCases && is_source);
        for (const Network::Seat seat : network.seats(candidate)) {
            wanted |= request.form == kGroupCases && network.groups[seat.group].id == request.source;
        }
        if (!wanted) continue;
        for (const int literal : {on(candidate), off(candidate)}) {
            if (request.form == kContradiction && is_on(literal) != is_on(request.source)) continue;
            if (request.form != kGroupCases || is_on(literal)) assumptions.push_back(literal);
        }
    }
    return assumptions;
}

// `candidates` holds the bytes of a mask for each cell.
inline Numbers find_chains(const tables::Geometry& geometry, std::string_view candidates,
                           const Request& request, const std::function<void()>& report) {
    if (request.family < kStatic || request.family > kLastFamily) {
        throw std::invalid_argument("there is no such family of chains");
    }
    std::vector<Mask> masks(candidates.size() / sizeof(Mask));
    candidates.copy(reinterpret_cast<char*>(masks.data()), masks.size() * sizeof(Mask));
    const Network network(geometry, masks);
    Workspace workspace(network, std::int64_t{request.budget} * kWorkUnit, report);
    Findings findings;
    if (request.family < kDynamic) {
        workspace.static_chains.find(network.start, request.family, findings);
    } else {
        DynamicChains(workspace).find(network.start, request.family,
                                      assumptions_for(network, request), false, findings);
    }
    if (workspace.is_exhausted()) findings.clear();
    findings.sort();

    Numbers numbers{static_cast<std::int32_t>((workspace.spent + kWorkUnit - 1) / kWorkUnit)};
    workspace.lift_budget();
    ProofWriter writer(workspace, numbers);
    const int mark = writer.open();
    for (const Finding& finding : findings.entries) writer.write_lead(finding);
    writer.close(mark);
    if (!findings.entries.empty()) writer.write_proof(network.start, findings.entries[0]);
    return numbers;
}

}  // namespace knobel::chains
