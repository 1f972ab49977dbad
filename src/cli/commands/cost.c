#include "cli/arguments.h"
#include "cli/costing.h"
#include "cli/json.h"
#include "cli/window.h"

enum { JSON_FORMAT = 1 };

static void set_integer(json_t *object, const char *name, int64_t number) {
  json_object_set_new(object, name, json_integer(number));
}

static json_t *json_of_counters(const CostSample *sample, int64_t processors) {
  static const char *const NAMES[COST_METRIC_COUNT] = {"steps_on_p", "work",     "span",
                                                       "barriers",   "launches", "peak_bytes"};
  json_t *counters = json_object();
  for (CostMetric metric = 0; metric < COST_METRIC_COUNT; metric++)
    set_integer(counters, NAMES[metric], cost_sample_value(sample, metric, processors));
  return counters;
}

static json_t *json_of_measurement(const CostSample *sample, int64_t processors) {
  json_t *object = json_pack("{ss}", "algorithm", sample->run.algorithm->name);
  set_integer(object, "n", sample->run.n);
  if (sample->run.rows) set_integer(object, "rows", sample->run.rows);
  if (sample->run.rows) set_integer(object, "cols", sample->run.cols);
  set_integer(object, "processors", processors);
  if (sample->run.threads) set_integer(object, "threads", sample->run.threads);
  if (sample->refusal) {
    json_object_set_new(object, "refused", json_of_text(sample->refusal));
    return object;
  }
  json_object_set_new(object, "correct", json_boolean(sample->correct));
  json_object_set_new(object, "counters", json_of_counters(sample, processors));
  return object;
}

static void write_ranking(JsonWriter *writer, const CostQuery *query) {
  CostRanking ranking = cost_query_ranking(query, cost_query_marked(query));
  json_t *winners = json_array();
  for (int i = 0; i < ranking.winners; i++)
    json_array_append_new(winners, json_string(query->options.algorithms[ranking.order[i]]->name));
  json_writer_member(writer, "metric", json_string(COST_METRIC_NAMES[query->options.metric]));
  json_writer_member(writer, "n", json_integer(query->options.n));
  json_writer_member(writer, "processors", json_integer(query->options.processors));
  json_writer_member(writer, "winners", winners);
}

static void print_json(Arena *arena, const CostQuery *query) {
  JsonWriter writer = {.stream = stdout};
  const CostSample *witness = cost_query_witness(query);
  json_writer_member(&writer, "format", json_integer(JSON_FORMAT));
  json_writer_member(&writer, "backend",
                     json_of_text(witness ? BACKEND_NAMES[witness->backend] : NULL));
  json_writer_member(&writer, "device", json_of_text(witness ? witness->device : NULL));
  write_ranking(&writer, query);
  json_writer_begin_array(&writer, "measurements");
  CostPlaces places = cost_query_places(arena, query);
  for (int algorithm = 0; algorithm < query->options.algorithm_count; algorithm++)
    for (int i = 0; i < places.count; i++) {
      const CostSample *sample = cost_query_sample(query, algorithm, places.items[i]);
      if (sample)
        json_writer_item(&writer, json_of_measurement(sample, places.items[i].processors));
    }
  json_writer_end_array(&writer);
  json_writer_end(&writer);
}

static bool cost(Invocation *invocation, Error *error) {
  CostOptions options;
  if (!cost_options_read(invocation->arena, &invocation->words, 0, &options, error)) return false;
  if (!arguments_flag(invocation, "json")) {
    AppStart start = {.screen = "cost", .cost = options, .runs[0].backend = options.run.backend};
    return window_open(invocation, start, error);
  }
  for (int i = 0; i < option_count(); i++)
    if (option_at(i)->record == OF_WINDOW &&
        !arguments_exclude(invocation, "json", option_at(i)->name, error))
      return false;
  CostQuery query;
  if (!costing_measure(&options, &query, error)) return false;
  print_json(invocation->arena, &query);
  return true;
}

const Command COMMAND_COST = {
    .name = "cost",
    .operands = "[ALGO...]",
    .most_operands = COST_MOST_ALGORITHMS,
    .summary = "Plot what algorithms cost as n and P grow, measured by running them",
    .example = "reduce-cascade reduce-rounds reduce-tiled --plot p -n 2^16",
    .places = IN_COST,
    .run = cost,
};
