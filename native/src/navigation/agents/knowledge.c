/// What an agent knows, as a number for each cell, for a heat map.
#include "navigation/agents/agent.h"

void wits_agent_keep_knowledge(WitsAgent *agent) {
    agent->keeps_knowledge = true;
}

static void add_heuristics(const WitsAgent *agent, double *amounts) {
    const CellTable *table = &agent->heuristics.table;
    for (int32_t i = 0; i < table->capacity; i++) {
        CellEntry entry = table->entries[i];
        if (entry.packed)
            amounts[grid_index(agent->grid, entry.packed)] +=
                agent->heuristics.items[entry.value - 1].estimate -
                grid_estimate(agent->grid, entry.packed, agent->goal);
    }
}

static void add_expansions(const WitsAgent *agent, double *amounts) {
    const Frontier *frontier = agent->field ? &agent->field->frontier : &agent->search.frontier;
    for (int32_t node = 1; node < frontier->node_count; node++)
        amounts[grid_index(agent->grid, frontier->nodes[node].packed)] +=
            frontier->nodes[node].expanded;
}

void wits_agent_add_knowledge(const WitsAgent *agent, WitsKnowledge knowledge, double *amounts) {
    // What it knew of a grid with other bounds would lie outside the array.
    if (agent->layouts != agent->grid->layouts)
        return;
    if (knowledge == WITS_KNOWLEDGE_LEARNED)
        add_heuristics(agent, amounts);
    else
        add_expansions(agent, amounts);
}
