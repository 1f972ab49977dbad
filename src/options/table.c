// Every option. To add one, give it a field in its record and a row here. A record's rows are in
// the order of its help, and of the flags that are written back out.
#include <limits.h>

#include "input/numbers.h"
#include "options/values.h"

const char *const VIEW_NAMES[VIEW_COUNT] = {"rows", "tree", "step"};
const char *const LABEL_NAMES[LABELS_COUNT] = {"values", "ranges", "letters"};
const char *const OVERLAY_NAMES[OVERLAY_COUNT] = {"none", "banks", "sectors", "divergence"};
const char *const CHECK_KIND_NAMES[CHECK_KIND_COUNT] = {NULL, "reduce", "scan-inclusive",
                                                        "scan-exclusive", "none"};
const char *const COST_METRIC_NAMES[COST_METRIC_COUNT] = {"steps",    "work",     "span",
                                                          "barriers", "launches", "memory"};
const char *const COST_SHAPE_NAMES[COST_SHAPE_COUNT] = {"square", "tall", "wide"};

// clang-format off
#define FIELD(of, Type, field) \
  .record = (of), .offset = offsetof(Type, field), .size = sizeof(((Type *)NULL)->field)
#define RUN(field) FIELD(OF_RUN, RunOptions, field)
#define PROGRAM(field) FIELD(OF_PROGRAM, ProgramOptions, field)
#define CHECK(field) FIELD(OF_CHECK, CheckOptions, field)
#define COST(field) FIELD(OF_COST, CostOptions, field)
#define BENCH(field) FIELD(OF_BENCH, BenchView, field)
#define FIGURE(field) FIELD(OF_FIGURE, FigureOptions, field)
#define EXPORT(field) FIELD(OF_EXPORT, ExportOptions, field)
#define WINDOW(field) FIELD(OF_WINDOW, WindowOptions, field)

#define SWITCH .type = &OPTION_SETTING, .low = 1
#define RANGE(kind, least, most) .type = &(kind), .low = (least), .high = (most)
#define COUNT(least, most) RANGE(OPTION_COUNT, least, most)
#define CHOICE(list, last) RANGE(OPTION_CHOICE, 0, last), .names = (list)
#define NAMES(...) ((const char *const[]){__VA_ARGS__})
#define OFFERS(...) \
  .offers = (const Choice[]){__VA_ARGS__}, \
  .offer_count = sizeof((const Choice[]){__VA_ARGS__}) / sizeof(Choice)
#define V(...) {.value = __VA_ARGS__}
#define SIDES OFFERS(V("2"), V("3"), V("4"), V("8"), V("16"), V("32"))
#define TOY_SIZES OFFERS(V("auto"), V("2"), V("4"), V("8"), V("16"), V("32", .detail = "as on a GPU"))
#define COUNTS OFFERS(V("auto"), V("2"), V("4"), V("8"), V("16"), V("32"), V("64"), V("256"))

// A lesson or a sample is passed around, and must not read its reader's files.
#define RUN_COMMANDS (IN_RUN | IN_INSPECT | IN_SHOW | IN_EXPORT_RUN)
#define CATALOG_RUNS (RUN_COMMANDS | IN_LESSON | IN_PAGE_RUN | IN_PAGE_BARS | IN_PAGE_VALUE)
#define CHECKS (IN_CHECK | IN_SAMPLE)
#define RUNS (CATALOG_RUNS | CHECKS)
#define COSTS (IN_COST | IN_EXPORT_COST | IN_PAGE_COST)
#define TIMINGS (IN_BENCH_WINDOW | IN_EXPORT_BENCH | IN_PAGE_BENCH)
#define PAGE_FIGURES (IN_PAGE_RUN | IN_PAGE_RECORDED)
#define STAGES (IN_OPEN | IN_SHOW)
#define FIGURES (STAGES | IN_EXPORT_FIGURE | PAGE_FIGURES)
#define THREAD_TABLES (STAGES | IN_INSPECT | IN_EXPORT_RUN | IN_EXPORT_SAVED | PAGE_FIGURES)
#define WINDOWS (STAGES | IN_EXERCISE | IN_LESSON | IN_COST | IN_CHECK | IN_BENCH_WINDOW)

static const Option TABLE[] = {
    // Of single commands.
    {"page", "K", "The page to open, from 1 (default: where you left off)", .places = IN_LESSON},
    {"step", "K", "With --page: the step of its figure to begin on; 0 is the input", .places = IN_LESSON},
    {"check", NULL, "No window: run every page, and report the first mistake", .places = IN_LESSON},
    {"compile", NULL, "Compile and run the lesson's own programs, and save each run beside its source",
     .places = IN_LESSON | IN_EXPORT_LESSON},
    {"pack", "FILE.lesson", "No window: write the lesson, its pictures and its saved runs as one file", .places = IN_LESSON},
    {"show", NULL, "Open the window on it, and check it again at each save", .places = IN_CHECK},
    {"json", NULL, "Print JSON in place of the table or report", .places = IN_LIST | IN_DOCTOR | IN_RUN | IN_CHECK},
    {"json", NULL, "Print the plot's measurements in place of opening the window", .places = IN_COST},
    {"json", NULL, "Print JSON in place of the table", .places = IN_INSPECT},
    {"json", NULL, "Print JSON, with every size", .places = IN_BENCH_TABLE},
    {"full", NULL, "Print every step and cell of a large table", .places = IN_RUN},
    {"full", NULL, "Print every step and cell of the run, even if it passes", .places = IN_CHECK},
    {"captions", NULL, "Explain each step under its line of the table", .places = IN_RUN},
    {"accesses", NULL, "Add each step's bank conflicts, sectors and divergent warps", .places = IN_RUN},
    {"save", "FILE", "Also save the run, for \"open\" and \"export --from\"", .places = IN_RUN | IN_CHECK},
    {"save", "FILE", "No window: save the runs in one file, for \"open\" and \"export --from\"", .places = IN_SHOW},
    {"licences", NULL, "Print the licences of the built-in fonts", .places = IN_DOCTOR},
    {"up-to", "K", "Stop at n = 2^K, if the family goes further", .places = IN_BENCH_TABLE},
    {"recorded", NULL, "Print the results that come with upsweep; needs no GPU", .places = IN_BENCH},
    {"show", NULL, "Open the Benchmarks screen, on a family such as scan; needs no GPU", .places = IN_BENCH_WINDOW},
    {"from", "FILE", "With --show: plot what --json wrote, in place of the recorded results", .places = IN_BENCH_WINDOW},
    {"lesson", "NAME|FILE.md", "Export a whole lesson: its pages, questions, answers and cards", .places = IN_EXPORT_LESSON},
    {"from", "FILE", "Export a saved run, in place of running an algorithm", .places = IN_EXPORT_SAVED | IN_EXPORT_BENCH},
    {"cost", NULL, "Export a plot of what the algorithms cost, as \"upsweep cost\" shows it", .places = IN_EXPORT_COST},
    {"bench", "FAMILY", "Export the recorded timings of a family such as scan, or with --from, those that "
     "\"upsweep bench --json\" wrote", .places = IN_EXPORT_BENCH},
    {"algorithms", "A,B", "The algorithms of a cost plot, as one list", .places = COSTS},

    // Of exercises and their marking.
    {"starter", NULL, "No window: print the task and the starter code", .places = IN_EXERCISE},
    {"check", NULL, "No window: prove that the reference and any solution pass, and the starter fails", .places = IN_EXERCISE},
    {"json", NULL, "Print the verdict as JSON", .places = IN_EXERCISE},
    {"full", NULL, "Print every step and cell of the case that fails", .places = IN_EXERCISE},
    {"save", "FILE", "Also save the case that is shown, for \"open\" and \"export --from\"", .places = IN_EXERCISE},
    {"o", "FILE...", "Write the marks as .csv, .html, or .json for Gradescope; may be repeated", .places = IN_MARK},
    {"points", "N", "The score for a pass (default 100)", .places = IN_MARK},
    {"single", NULL, "The folder is one student's submission, as on Gradescope", .places = IN_MARK},
    {"unconfined", NULL, "Go without bubblewrap, which lets a submission read your files", .places = IN_MARK},
    {"seed", "S", "The seed of the random cases (default 1)", .places = IN_EXERCISE | IN_MARK},
    {"compiler", "nvcc|clang", "Which compiler to use (default nvcc, if there is one)", .places = IN_EXERCISE | IN_MARK},
    {"time-limit", "SECONDS", "For all of a solution's cases (default 60)", .places = IN_EXERCISE | IN_MARK},

    // Of lessons alone.
    {"step", "STEP", "Where the figure opens, or the step asked about", .places = PAGE_FIGURES | IN_PAGE_QUESTION},
    {"steps", "LIST", "The steps that get a slide", .places = PAGE_FIGURES},
    {"light", "CELLS", "Cells to ring", .places = PAGE_FIGURES},
    {"hide", "LIST", "Hide the code, the counters or both", .places = PAGE_FIGURES},
    {"sample", "NAME", "Offer a sample for the student to check", .places = PAGE_FIGURES},
    {"fixed-text", NULL, "The text is true of this input alone", .places = PAGE_FIGURES},
    {"play", NULL, "Slides and a clicker go on to the last step", .places = PAGE_FIGURES},
    {"ask-once", NULL, "The question has no \"another one\"", .places = PAGE_FIGURES | IN_PAGE_BARS},
    {"counter", "NAME", "What the bars measure", .places = IN_PAGE_BARS},
    {"thread", "K", "The thread asked about", .places = IN_PAGE_QUESTION},
    {"over", "NAME", "The baseline of a speedup", .places = IN_PAGE_QUESTION},

    {"as", "KIND", "What it computes: reduce, scan-inclusive, scan-exclusive or none", CHECKS,
     CHECK(kind), CHOICE(CHECK_KIND_NAMES, CHECK_KIND_COUNT - 1), .called = "as",
     OFFERS(V("auto", .detail = "go by the kernel's name"),
            V("reduce", .detail = "one value from all the inputs"),
            V("scan-inclusive", .detail = "output i includes input i"),
            V("scan-exclusive", .detail = "output i stops before input i"),
            V("none", .detail = "look for faults, and compare no answer"))},
    {"kernel", "NAME", "Which kernel, if the file has several", CHECKS, &OPTION_NAME, CHECK(kernel)},
    {"launcher", "NAME", "Run this host function, which takes device pointers and a length", CHECKS,
     &OPTION_NAME, CHECK(launcher)},
    {"args", "LIST", "What each parameter gets, such as in,out,n or in,out,rows,cols", CHECKS,
     &OPTION_NAME, CHECK(args)},
    {"host-arrays", NULL, "Give the launcher the host's arrays, and not the device's", CHECKS,
     CHECK(host_arrays), SWITCH},
    {"block", "B", "Threads a block, such as 256 or 16x16", CHECKS,
     CHECK(run.block), RANGE(OPTION_SIDES, 1, MAX_BLOCK_THREADS), .second = offsetof(CheckOptions, block_y)},
    {"grid", "G", "Blocks in the grid, such as 4 or 2x2", CHECKS,
     CHECK(grid), RANGE(OPTION_SIDES, 1, 4096), .second = offsetof(CheckOptions, grid_y)},
    {"rows-along-x", NULL, "In two dimensions, let x count rows and y columns", CHECKS,
     CHECK(rows_along_x), SWITCH},
    {"max-n", "N", "Try no input of more than N numbers", CHECKS, CHECK(max_n), COUNT(1, 1 << 30)},
    {"powers-of-two", NULL, "Try only lengths that are powers of two", CHECKS,
     CHECK(powers_of_two), SWITCH, .called = "“powers of two”"},

    {"size", "WxH", "In pixels, up to 8192 a side; 1920x1080 by default", IN_EXPORT,
     EXPORT(width), RANGE(OPTION_PIXELS, 64, EXPORT_LONGEST_SIDE), .second = offsetof(ExportOptions, height),
     OFFERS(V("1280x720", .group = "16:9"), V("1920x1080", .group = "16:9"),
            V("3840x2160", .detail = "4K", .group = "16:9"), V("7680x4320", .detail = "8K", .group = "16:9"),
            V("1024x768", .group = "4:3"), V("1440x1080", .group = "4:3"), V("2880x2160", .group = "4:3"))},
    {"aspect", "16:9|4:3", "The shape of the slide", IN_EXPORT,
     EXPORT(aspect), CHOICE(NAMES(NULL, "16:9", "4:3"), ASPECT_4_3)},
    {"theme", "light|dark|print|FILE", "The colours: a theme's name, or a .theme file", IN_EXPORT,
     &OPTION_NAME, EXPORT(theme)},
    {"steps", "LIST", "Only these steps, such as 0,3,7 or 2-5; 4- is the rest", IN_EXPORT, &OPTION_STEPS, EXPORT(steps)},
    {"parts", "LIST", "Some of title,code,counters,caption,key; or all, or none", IN_EXPORT,
     EXPORT(has_parts), RANGE(OPTION_PARTS, 0, SLIDE_PART_COUNT - 1), .names = SLIDE_PART_NAMES},
    {"title", "TEXT", "In place of the algorithm's name", IN_EXPORT, &OPTION_TEXT, EXPORT(title)},
    {"skip-folded", NULL, "Give a folded sub-algorithm one frame, and not one for each step", IN_EXPORT_RUN | IN_EXPORT_SAVED,
     EXPORT(skips_folded), SWITCH},
    {"hall", NULL, "Show one step at a time if the numbers would be too small for a hall", IN_EXPORT,
     EXPORT(hall), SWITCH},
    {"small-text", NULL, "Keep every part on each slide, even if its text falls under 12 pt", IN_EXPORT,
     EXPORT(small_text), SWITCH},
    {"transparent", NULL, "No background (.png, .svg, .pdf)", IN_EXPORT, EXPORT(transparent), SWITCH},
    {"beamer", NULL, "Also write a Beamer frame that overlays the pages (.pdf)", IN_EXPORT, EXPORT(beamer), SWITCH},
    {"notes", NULL, "Show the speaker's notes beside each slide; with --beamer, write them as notes", IN_EXPORT_FIGURE,
     EXPORT(notes), SWITCH},
    {"worksheet", NULL, "Blank the computed cells, and also write an answer key (.pdf)", IN_EXPORT_FIGURE,
     EXPORT(worksheet), SWITCH},
    {"speed", "X", "The pace of a video, from 0.1 to 10 (.mp4, .gif)", IN_EXPORT,
     EXPORT(speed), RANGE(OPTION_FACTOR, 0.1, 10),
     OFFERS(V("0.5", .label = "½×"), V("1", .label = "1×"), V("2", .label = "2×"), V("4", .label = "4×"))},
    {"o", "PATH", "The file to write; its ending is the format", IN_EXPORT, &OPTION_TEXT, EXPORT(path)},

    {"plot", "n|p|map|bars", "Against n (default), against P, which wins where, or one n and P", COSTS,
     COST(plot), CHOICE(NAMES("n", "p", "map", "bars"), COST_PLOT_COUNT - 1)},
    {"metric", "METRIC", "steps (on P; default), work, span, barriers, launches or memory", COSTS,
     COST(metric), CHOICE(COST_METRIC_NAMES, COST_METRIC_COUNT - 1)},
    {"shape", "SHAPE", "How a table grows: square (default), tall or wide", COSTS,
     COST(shape), CHOICE(COST_SHAPE_NAMES, COST_SHAPE_COUNT - 1)},
    {"n", "N", "The size to mark or to hold (default: the largest that all take)", COSTS,
     COST(n), COUNT(COST_SMALLEST_N, MAX_COUNTED_N_GPU), .wanted = "a whole number from 2 to 2^24"},
    {"processors", "P", "The processors to mark or to hold (default 512)", COSTS,
     COST(processors), COUNT(1, MAX_COUNTED_N_GPU),
     .wanted = "a whole number from 1 to 2^24 here (--metric span is the time on unlimited processors)"},
    {"max-n", "N", "The largest size to run (default 2^20; a GPU goes to 2^24)", COSTS,
     COST(max_n), COUNT(COST_SMALLEST_N, MAX_COUNTED_N_GPU), .wanted = "a whole number from 2 to 2^24"},
    {"textbook", NULL, "Overlay the textbook's formulas, dashed", COSTS, COST(textbook), SWITCH},
    {"linear", NULL, "A linear axis for the curves' metric", COSTS, COST(linear), SWITCH},

    {"input", "NUMBERS", "The data, such as \"3 1 7 0\"; \"/\" ends a table's row", RUNS, &OPTION_TYPED, RUN(input)},
    {"file", "FILE", "The data from a text or CSV file; - is standard input", RUN_COMMANDS | IN_CHECK,
     &OPTION_FILE, RUN(input)},
    {"n", "N", "Generate N digits from 0 to 9; 2^20 is accepted", RUNS,
     RUN(n), RANGE(OPTION_GENERATED, 1, INT_MAX), .control = {2, "n", "Number of inputs", "N", true},
     OFFERS(V("4"), V("8"), V("13"), V("16"), V("32"), V("64"), V("256"), V("1024"))},
    {"rows", "N", "Generate a table of N sorted rows", RUNS,
     RUN(rows), RANGE(OPTION_GENERATED, 1, NUMBERS_MAX_COUNT), .needs = TAKES_SHAPE,
     .control = {3, "rows", "Rows of a generated table", "Shift+R", true}, SIDES},
    {"cols", "M", "Generate M numbers in each row", RUNS,
     RUN(cols), RANGE(OPTION_GENERATED, 1, NUMBERS_MAX_COUNT), .needs = TAKES_SHAPE, .called = "columns",
     .control = {4, "columns", "Numbers in each row", "Shift+C", true}, SIDES},
    {"range", "R", "Generate values from 0 to R − 1 (default twice a row's length)", RUNS | COSTS,
     RUN(range), RANGE(OPTION_GENERATED, 1, INT_MAX), .needs = TAKES_SHAPE,
     .control = {5, "range", "Range of the values", "Shift+V", true},
     OFFERS(V("auto", .detail = "twice a row's length"), V("4"), V("16"), V("64"), V("1024"))},
    {"seed", "S", "The seed of the generated digits (default 1)", RUNS | COSTS, &OPTION_SEED, RUN(has_seed)},
    {"with", "NUMBERS", "The second array: indices, flags or the other operand", RUNS,
     &OPTION_TYPED, RUN(with), .needs = TAKES_WITH, .called = "the second input"},
    {"with-file", "FILE", "The second array from a file", RUN_COMMANDS | IN_CHECK,
     &OPTION_FILE, RUN(with), .needs = TAKES_WITH},
    {"column", "NAME|K", "Which column of the data, by heading or counted from 1", RUNS,
     &OPTION_NAME, RUN(column), .wanted = "a column's name or number", .called = "the column list",
     .control = {1, "column", "Which column of the data", "Shift+L", true}},
    {"header", NULL, "The data's first line is a heading, even if it has numbers", RUNS,
     RUN(reading.first_line), .type = &OPTION_SETTING, .low = LINE_IS_NOT_DATA},
    {"no-header", NULL, "The first line is data", RUNS,
     RUN(reading.first_line), .type = &OPTION_SETTING, .low = LINE_IS_DATA},
    {"footer", NULL, "The data's last line is a total: leave it out", RUNS,
     RUN(reading.last_line), .type = &OPTION_SETTING, .low = LINE_IS_NOT_DATA},
    {"no-footer", NULL, "The last line is data", RUNS,
     RUN(reading.last_line), .type = &OPTION_SETTING, .low = LINE_IS_DATA},
    {"decimal", "MARK", "The data's decimal mark: point or comma. The other groups thousands", RUNS,
     RUN(reading.decimal), CHOICE(NAMES(NULL, "point", "comma"), DECIMAL_COMMA)},
    {"op", "OP", "The operator: add (default), mul, max, min, last or sub", RUNS,
     RUN(op), CHOICE(OP_NAMES, OP_CHOICE_COUNT - 1), .needs = TAKES_OP, .called = "operator",
     .control = {8, "operator", "Operator", "O", false},
     OFFERS(V("add", .detail = "a + b"), V("mul", .detail = "a × b"), V("max", .detail = "the larger"),
            V("min", .detail = "the smaller"), V("last", .detail = "the latest that is not 0: not commutative"),
            V("sub", .detail = "a − b: not associative"))},
    {"type", "i32|f32", "The type of the data (i32 unless it has fractions)", RUNS,
     RUN(type), CHOICE(VALUE_TYPE_NAMES, VALUE_F32), .control = {16, "type", "Type of the numbers", "Y", false},
     OFFERS(V("auto", .detail = "i32, unless there are fractions"), V("i32", .detail = "integers, which wrap"),
            V("f32", .detail = "floats, which round"))},
    {"inclusive", NULL, "A scan whose output i includes input i", RUNS,
     &OPTION_SETTING, RUN(scan), .low = SCAN_INCLUSIVE, .needs = TAKES_SCAN_KIND},
    {"exclusive", NULL, "A scan whose output i stops before input i", RUNS,
     &OPTION_SETTING, RUN(scan), .low = SCAN_EXCLUSIVE, .needs = TAKES_SCAN_KIND},
    {"scan", "KIND", "The window's list for the two above", 0,
     RUN(scan), CHOICE(NAMES([SCAN_INCLUSIVE] = "inclusive", [SCAN_EXCLUSIVE] = "exclusive"), 2),
     .needs = TAKES_SCAN_KIND, .control = {9, "scan", "Inclusive or exclusive", "X", false},
     OFFERS(V("auto", "native", "the algorithm's own kind"), V("inclusive", .detail = "output i includes input i"),
            V("exclusive", .detail = "output i stops before input i"))},
    {"block", "B", "Threads a block", CATALOG_RUNS | COSTS,
     RUN(block), COUNT(1, MAX_BLOCK_THREADS), .needs = TAKES_BLOCK,
     .control = {10, "block", "Threads a block", "Shift+B", true}, COUNTS},
    {"tile", "W", "The side of a tile, and of a block of threads in two dimensions", CATALOG_RUNS | COSTS,
     RUN(tile), COUNT(1, MAX_TILE), .needs = TAKES_TILE, .control = {11, "tile", "Side of a tile", "Shift+W", true},
     OFFERS(V("auto"), V("2"), V("4"), V("8"), V("16"), V("32"))},
    {"threads", "P", "Threads in all", RUNS,
     RUN(threads), COUNT(1, NUMBERS_MAX_COUNT), .needs = TAKES_THREADS,
     .control = {12, "threads", "Threads in all", "Shift+T", true}, COUNTS},
    {"items", "K", "Items a thread", RUNS | COSTS,
     RUN(items), COUNT(1, NUMBERS_MAX_COUNT), .needs = TAKES_ITEMS,
     .control = {13, "items", "Items a thread", "Shift+I", true}, COUNTS},
    {"bins", "B", "Bins of a histogram", RUNS | COSTS,
     RUN(bins), COUNT(1, NUMBERS_MAX_COUNT), .needs = TAKES_BINS,
     .control = {14, "bins", "Bins", "Shift+N", true}, COUNTS},
    {"keep", "TEST", "What pack keeps: odd, even, nonzero or above:V", RUNS | COSTS,
     RUN(keep), RANGE(OPTION_KEEP, 0, KEEP_NONZERO), .names = NAMES(NULL, "odd", "even", "nonzero"),
     .second = offsetof(RunOptions, keep_above), .wanted = "odd, even, nonzero or above:V with a whole number V",
     .needs = TAKES_KEEP, .control = {15, "keep", "What to keep", "Shift+K", true},
     OFFERS(V("auto", .detail = "by the flags; with none, the odd numbers"), V("odd"), V("even"), V("nonzero"),
            V("above:4", .detail = "or type above:V"))},
    {"budget", "BYTES", "Device memory that runs-chunked may use, such as 64K", RUNS | COSTS,
     RUN(budget), RANGE(OPTION_BYTES, 1, 1 << 30), .wanted = "a number of bytes up to 1G, such as 4096, 64K or 16M",
     .needs = TAKES_BUDGET, .control = {6, "budget", "Bytes of device memory", "Shift+M", true},
     OFFERS(V("auto", .detail = "enough for a few rows"), V("256", .detail = "bytes"), V("512"), V("1024"), V("4096"))},
    {"order", "ORDER", "How runs-table lays out its table: row-major (default) or column-major", RUNS | COSTS,
     RUN(order), CHOICE(NAMES("row-major", "column-major"), ORDER_COLUMN_MAJOR), .needs = TAKES_ORDER,
     .control = {7, "order", "Index order of the table", "Shift+O", false},
     OFFERS(V("row-major", .detail = "a row's cells are neighbours"),
            V("column-major", .detail = "a value's cells are neighbours"))},
    {"processors", "P", "Processors for the counter \"steps on P\" (default unlimited)", RUNS | IN_PROGRAM,
     RUN(processors), RANGE(OPTION_PROCESSORS, 1, 0x1p40), .wanted = "a whole number from 1 to 2^40, or unlimited",
     .control = {17, "processors", "Processors in the model", "P", true},
     OFFERS(V("unlimited"), V("512"), V("64"), V("16"), V("8"), V("4"), V("2"), V("1"))},
    {"drop-barrier", "K", "Skip the K-th __syncthreads() of the kernel's source", RUNS | IN_PROGRAM,
     RUN(drop_barrier), COUNT(1, UINT16_MAX),
     .control = {18, "dropped barrier", "Which barrier is dropped", NULL, false}, OFFERS(V("auto", "none"))},
    {"schedule", "ORDER", "The CPU's order of threads: forward, reverse or random", RUNS | IN_PROGRAM,
     RUN(schedule), CHOICE(SCHEDULE_NAMES, SCHEDULE_RANDOM)},
    {"schedule-seed", "S", "Which random schedule (default 1)", RUNS | IN_PROGRAM,
     RUN(schedule_seed), COUNT(1, INT_MAX)},
    {"schedule", "ORDER", "The window's list for the two above", 0,
     RUN(schedule), RANGE(OPTION_SCHEDULE, 0, SCHEDULE_RANDOM), .names = SCHEDULE_NAMES,
     .second = offsetof(RunOptions, schedule_seed), .control = {19, "schedule", "The CPU's order of threads", "H", true},
     OFFERS(V("auto", .detail = "seek one that gives a wrong answer"), V("forward", .detail = "thread 0 first"),
            V("reverse", .detail = "the last thread first"), V("random 1", .detail = "or type random S"),
            V("random 2"), V("random 3"))},
    {"warp", "W", "Count and draw with toy warps of W lanes, in place of 32", RUNS | IN_PROGRAM,
     RUN(toy.warp), COUNT(2, WARP_LANES), .control = {20, "warp", "Lanes of a toy warp", NULL, true}, TOY_SIZES},
    {"banks", "B", "Count and draw with a toy shared memory of B banks, in place of 32", RUNS | IN_PROGRAM,
     RUN(toy.banks), COUNT(2, SHARED_BANKS), .control = {21, "banks", "Banks of a toy shared memory", NULL, true}, TOY_SIZES},
    {"backend", "auto|cuda|cpu", "Where kernels run; auto takes the GPU if there is one",
     CATALOG_RUNS | COSTS | IN_CHECK | IN_PROGRAM | IN_EXPORT_LESSON,
     RUN(backend), CHOICE(BACKEND_NAMES, BACKEND_CPU)},
    {"counts-only", NULL, "Measure the counters without recording steps, for large n", IN_RUN | IN_PROGRAM,
     RUN(counts_only), SWITCH},

    {"I", "FOLDER", "Look for headers there too", RUN_COMMANDS | IN_CHECK,
     &OPTION_LIST, PROGRAM(include_folders), .wanted = "a folder"},
    {"D", "NAME[=VALUE]", "Define a macro", IN_PAGE_RECORDED | RUN_COMMANDS | CHECKS,
     &OPTION_LIST, PROGRAM(definitions), .wanted = "NAME[=VALUE]"},
    {"compiler", "nvcc|clang", "Which compiler to use (default nvcc, if there is one)", RUN_COMMANDS | CHECKS,
     PROGRAM(compiler), CHOICE(COMPILER_NAMES, COMPILER_COUNT - 1)},
    {"reference", "GOOD.cu", "Also run a program that should print the same", RUN_COMMANDS,
     &OPTION_NAME, PROGRAM(reference)},
    {"smallest", NULL, "If it fails, show the smallest length and block size that still do", RUN_COMMANDS,
     PROGRAM(seeks_smallest), SWITCH},
    {"check-all", NULL, "Check every block for races, however long that takes", IN_PAGE_RECORDED | RUN_COMMANDS,
     PROGRAM(checks_all), SWITCH},
    {"time-limit", "SECONDS", "Stop the program after this long (default 300)", RUN_COMMANDS,
     PROGRAM(time_limit), COUNT(1, 7 * 24 * 3600)},
    {"memory-limit", "MIB", "The emulated device's memory (default 4096)", RUN_COMMANDS,
     PROGRAM(memory_limit), COUNT(1, 256 << 10)},
    {"link", "FILE", "Another source file of the program; may be repeated", RUN_COMMANDS,
     &OPTION_LIST, PROGRAM(paths), .low = 1},
    {"argument", "WORD", "An argument for its main(); may be repeated. So is each word after --", IN_PAGE_RECORDED | RUN_COMMANDS,
     &OPTION_LIST, PROGRAM(arguments)},

    {"plot", "PLOT", "ladder (bars at one n; default), or bandwidth or time against n", TIMINGS,
     BENCH(plot), CHOICE(NAMES("ladder", "bandwidth", "time"), BENCH_PLOT_COUNT - 1),
     .wanted = "ladder, bandwidth or time here"},
    {"n", "N", "The ladder's size, a power of two (default: the largest)", TIMINGS,
     &OPTION_POWER, BENCH(n), .wanted = "one of the powers of two that are timed, such as 2^20"},
    {"series", "A,B", "What to plot, by the names that \"upsweep bench\" prints", TIMINGS,
     &OPTION_SERIES, BENCH(series)},

    {"theme", "light|dark|print|FILE", "The colours: a theme's name, or a .theme file", WINDOWS,
     &OPTION_NAME, WINDOW(theme)},
    {"present", NULL, "Begin in full screen, with the figure and its caption only", WINDOWS, WINDOW(present), SWITCH},
    {"size", "WxH", "The size of the window, before scaling", WINDOWS,
     WINDOW(width), RANGE(OPTION_PIXELS, 320, 8192), .second = offsetof(WindowOptions, height)},
    {"scale", "FACTOR", "Pixels to a unit of the interface, such as 1.5 or 2", WINDOWS,
     WINDOW(scale), RANGE(OPTION_FACTOR, 0.5, 4)},
    {"step", "K", "The step to begin on; 0 is the input", STAGES, WINDOW(step), COUNT(0, INT_MAX)},

    {"figure", "auto|matrix|diagram", "Draw matrices, or a row of cells for each step", FIGURES,
     FIGURE(drawn_as), CHOICE(NAMES("auto", "matrix", "diagram"), DRAWN_AS_COUNT - 1)},
    {"matrix-width", "W|NAME=W,...", "The columns of a program's flat arrays (default: as its threads index them)", FIGURES,
     FIGURE(widths), .type = &OPTION_WIDTHS,
     OFFERS(V("auto", .detail = "as threads index them"), V("4"), V("8"), V("16"), V("32"), V("64"))},
    {"cell", "ROW,COLUMN", "Light the thread that makes this cell of a matrix", FIGURES,
     FIGURE(cell), .type = &OPTION_PLACE},
    {"fold", "all|auto|A-B,...", "Draw the sub-algorithms that hold these steps as one row each", FIGURES,
     FIGURE(folded), .type = &OPTION_STEP_LIST},
    {"unfold", "all|A-B,...", "Draw a row for each step of the sub-algorithms that hold these steps", FIGURES,
     FIGURE(unfolded), .type = &OPTION_STEP_LIST},
    {"view", "rows|tree|step", "A row a step, only the values made, or one step large", FIGURES,
     FIGURE(view), CHOICE(VIEW_NAMES, VIEW_COUNT - 1)},
    {"show", "values|ranges|letters", "What a cell shows: its value, or the inputs that it covers", FIGURES,
     FIGURE(labels), CHOICE(LABEL_NAMES, LABELS_COUNT - 1),
     OFFERS(V("values", .detail = "the numbers"), V("ranges", .detail = "the inputs that each covers: 0..3"),
            V("letters", .detail = "the inputs in operand order: abcd"))},
    {"overlay", "none|banks|sectors|divergence",
     "Colour cells by bank conflicts, sectors a request or divergent warps", FIGURES,
     FIGURE(overlay), CHOICE(OVERLAY_NAMES, OVERLAY_COUNT - 1),
     OFFERS(V("none", "no overlay"), V("banks", .detail = "conflicts in shared memory"),
            V("sectors", .detail = "32-byte sectors a request to global memory"),
            V("divergence", .detail = "warps in which some lanes wait"))},
    {"critical-path", NULL, "Light one longest chain of dependent operations", FIGURES, FIGURE(critical_path), SWITCH},
    {"finding", "K", "Draw the K-th finding in full, from 1", FIGURES, FIGURE(finding), COUNT(1, 999)},
    {"caption", "STEP=TEXT", "Your own caption for a step; may be repeated", FIGURES & ~IN_EXPORT_LESSON,
     &OPTION_CAPTIONS, FIGURE(captions)},
    {"hide-annotations", NULL, "Leave out the lines of code that only name things for the figure", FIGURES,
     FIGURE(hides_annotations), SWITCH},
    {"zoom", "FACTOR", "Magnify a large figure", FIGURES, FIGURE(zoom), RANGE(OPTION_FACTOR, 1, 1000)},
    {"line", "L", "Show each thread's variables just before it runs this line", THREAD_TABLES,
     FIGURE(threads), .type = &OPTION_LINE},
    {"pass", "K", "The K-th time that it runs the line (default 1)", THREAD_TABLES,
     FIGURE(threads.pass), COUNT(1, INT_MAX)},
    {"launch", "N", "In this launch, from 1 (default 1)", THREAD_TABLES, FIGURE(threads.launch), COUNT(1, INT_MAX)},
    {"in-block", "B", "In this block, such as 3 or 1,2 (default 0)", THREAD_TABLES,
     FIGURE(threads.block), .type = &OPTION_BLOCK_INDEX},
    {"variables", "A,B", "Only these variables", THREAD_TABLES, FIGURE(variables), .type = &OPTION_SERIES},
};
// clang-format on

_Static_assert(COUNT_OF(TABLE) <= MOST_OPTIONS, "lists of options have room for them all");

int option_count(void) {
  return COUNT_OF(TABLE);
}

const Option *option_at(int index) {
  return &TABLE[index];
}
