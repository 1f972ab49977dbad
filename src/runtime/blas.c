#include "runtime/blas.h"

#include <string.h>

#include "base/address.h"
#include "base/integers.h"
#include "runtime/copy.h"
#include "runtime/streams.h"

#define FIRST_HANDLE ((uint64_t)0x7eb1 << 48)

typedef enum {
  BLAS_SUCCESS = 0,
  BLAS_NOT_INITIALIZED = 1,
  BLAS_INVALID_VALUE = 7,
  BLAS_MAPPING_ERROR = 11,
  BLAS_EXECUTION_FAILED = 13,
} BlasStatus;

static const struct {
  BlasStatus status;
  const char *name, *text;
} STATUSES[] = {
    {BLAS_SUCCESS, "CUBLAS_STATUS_SUCCESS", "success"},
    {BLAS_NOT_INITIALIZED, "CUBLAS_STATUS_NOT_INITIALIZED", "the library was not initialized"},
    {BLAS_INVALID_VALUE, "CUBLAS_STATUS_INVALID_VALUE",
     "an unsupported value or parameter was passed to the function"},
    {BLAS_MAPPING_ERROR, "CUBLAS_STATUS_MAPPING_ERROR", "an access to GPU memory space failed"},
    {BLAS_EXECUTION_FAILED, "CUBLAS_STATUS_EXECUTION_FAILED",
     "the function failed to launch on the GPU"},
};

typedef struct {
  cudaStream_t stream;
  int math_mode;
  bool is_destroyed;
} BlasHandle;

static ARRAY(BlasHandle) handles;

// Stored by columns, which are `leading` numbers apart.
typedef struct {
  const void *pointer;
  ValueType type;
  int leading;
  int64_t stride;  // From one matrix of a batch to the next.
  int operation;   // 0 as it is; 1 and 2 transposed.
  // These are worked out.
  const char *name;
  int rows, columns;
  Place place;
} Matrix;

// C = alpha A B + beta C, where C is m by n.
typedef struct {
  void *handle;
  int m, n, k, batches;
  const void *alpha, *beta;
  ValueType scalar;
  Matrix a, b, c;
} Product;

void blas_reset(void) {
  memset(&handles, 0, sizeof handles);
}

static const char *cublasGetStatusName(BlasStatus status) {
  for (int i = 0; i < COUNT_OF(STATUSES); i++)
    if (STATUSES[i].status == status) return STATUSES[i].name;
  return "unrecognized status";
}

static const char *cublasGetStatusString(BlasStatus status) {
  for (int i = 0; i < COUNT_OF(STATUSES); i++)
    if (STATUSES[i].status == status) return STATUSES[i].text;
  return "unrecognized status";
}

static BlasStatus fail(BlasStatus status, const char *words) {
  call_report(FINDING_API_ERROR, false,
              "%s on %s %s. cuBLAS refuses it with %s, so it does nothing.", runtime.call,
              line_text(call_line()), words, cublasGetStatusName(status));
  return status;
}

static BlasHandle *find_handle(const void *given) {
  uint64_t index = address_of(given) - FIRST_HANDLE;
  if (index < (uint64_t)handles.count && !handles.items[index].is_destroyed)
    return &handles.items[index];
  fail(BLAS_NOT_INITIALIZED, "is given a handle that is not from cublasCreate, or is destroyed");
  return NULL;
}

static BlasStatus cublasCreate(void **handle) {
  BEGIN_CALL;
  if (runtime.spoiled || call_need(handle)) return BLAS_NOT_INITIALIZED;
  *handle = pointer_at(FIRST_HANDLE + (uint64_t)handles.count);
  ARRAY_PUSH(runtime.arena, handles, (BlasHandle){0});
  return BLAS_SUCCESS;
}

static BlasStatus cublasDestroy(void *given) {
  BEGIN_CALL;
  BlasHandle *handle = find_handle(given);
  if (!handle) return BLAS_NOT_INITIALIZED;
  handle->is_destroyed = true;
  order_wait_for_all();
  return BLAS_SUCCESS;
}

static BlasStatus cublasSetStream(void *given, cudaStream_t stream) {
  BEGIN_CALL;
  BlasHandle *handle = find_handle(given);
  if (handle) handle->stream = stream;
  return handle ? BLAS_SUCCESS : BLAS_NOT_INITIALIZED;
}

// A mode only allows less precision than we use.
static BlasStatus cublasSetMathMode(void *given, int mode) {
  BEGIN_CALL;
  BlasHandle *handle = find_handle(given);
  if (handle) handle->math_mode = mode;
  return handle ? BLAS_SUCCESS : BLAS_NOT_INITIALIZED;
}

static BlasStatus cublasGetMathMode(void *given, int *mode) {
  BEGIN_CALL;
  const BlasHandle *handle = find_handle(given);
  if (handle) *mode = handle->math_mode;
  return handle ? BLAS_SUCCESS : BLAS_NOT_INITIALIZED;
}

static BlasStatus copy_matrix(int rows, int columns, int each, const void *from, int from_leading,
                              void *to, int to_leading, enum cudaMemcpyKind kind) {
  if (rows < 0 || columns < 0 || each <= 0 || from_leading <= 0 || to_leading <= 0)
    return fail(BLAS_INVALID_VALUE, "is given a size or a step that is too small");
  size_t size = (size_t)each;
  Copy copy = {to,
               from,
               size * (size_t)to_leading,
               size * (size_t)from_leading,
               size * (size_t)rows,
               (size_t)columns,
               kind,
               NULL,
               false};
  return runtime.spoiled || copy_run(copy) ? BLAS_MAPPING_ERROR : BLAS_SUCCESS;
}

static BlasStatus cublasSetMatrix(int rows, int columns, int each, const void *from,
                                  int from_leading, void *to, int to_leading) {
  BEGIN_CALL;
  return copy_matrix(rows, columns, each, from, from_leading, to, to_leading,
                     cudaMemcpyHostToDevice);
}

static BlasStatus cublasGetMatrix(int rows, int columns, int each, const void *from,
                                  int from_leading, void *to, int to_leading) {
  BEGIN_CALL;
  return copy_matrix(rows, columns, each, from, from_leading, to, to_leading,
                     cudaMemcpyDeviceToHost);
}

static BlasStatus cublasSetVector(int count, int each, const void *from, int from_step, void *to,
                                  int to_step) {
  BEGIN_CALL;
  return cublasSetMatrix(1, count, each, from, from_step, to, to_step);
}

static BlasStatus cublasGetVector(int count, int each, const void *from, int from_step, void *to,
                                  int to_step) {
  BEGIN_CALL;
  return cublasGetMatrix(1, count, each, from, from_step, to, to_step);
}

static double number_at(const void *bytes, ValueType type) {
  uint64_t bits = 0;
  memcpy(&bits, bytes, (size_t)value_type_size(type));
  return value_number(value_of_bits(type, bits));
}

static int64_t offset_of(const Matrix *matrix, int row, int column) {
  return matrix->place.offset +
         ((int64_t)column * matrix->leading + row) * value_type_size(matrix->type);
}

// After the operation.
static double element(const Matrix *matrix, int row, int column) {
  int64_t offset =
      matrix->operation ? offset_of(matrix, column, row) : offset_of(matrix, row, column);
  return number_at(matrix->place.region->bytes + offset, matrix->type);
}

static const char *shape_mistake(Matrix *matrix, const char *name, int rows, int columns) {
  matrix->name = name;
  matrix->rows = matrix->operation ? columns : rows;
  matrix->columns = matrix->operation ? rows : columns;
  if ((unsigned)matrix->operation > 2) return "is given an operation that is not a CUBLAS_OP";
  if (matrix->leading >= int_max(1, matrix->rows)) return NULL;
  return arena_printf(
      runtime.scratch,
      "is given %d as the leading dimension of %s, which has %d rows. cuBLAS stores "
      "a matrix by columns",
      matrix->leading, name, matrix->rows);
}

// Finds the batch's matrix in memory. False, with a finding, if it is not all there.
static bool locate(Matrix *matrix, int batch, bool is_read) {
  int64_t each = value_type_size(matrix->type);
  matrix->place = memory_place(
      pointer_at(address_of(matrix->pointer) + (uint64_t)(batch * matrix->stride * each)));
  const Region *region = matrix->place.region;
  if (!matrix->rows || !matrix->columns) return true;
  if (!region || !region->bytes || matrix->place.offset < 0 ||
      offset_of(matrix, matrix->rows, matrix->columns - 1) > region->size) {
    call_report(FINDING_OUT_OF_BOUNDS, false,
                "%s on %s needs %d by %d numbers on the device for %s, but its pointer is %s%s.",
                runtime.call, line_text(call_line()), matrix->rows, matrix->columns, matrix->name,
                memory_place_text(matrix->place),
                !region         ? ""
                : region->bytes ? ", which is too small"
                                : ", which is freed");
    return false;
  }
  for (int column = 0; is_read && column < matrix->columns; column++) {
    if (machine_is_set(region, offset_of(matrix, 0, column), matrix->rows * each)) continue;
    call_report(FINDING_UNINITIALIZED_READ, false,
                "%s on %s reads %s as %s, but nothing has written all of its column %d.",
                runtime.call, line_text(call_line()), memory_text(region), matrix->name, column);
    break;
  }
  return true;
}

static void use(const StreamQueue *queue, const Matrix *matrix, int touches) {
  if (!matrix->rows || !matrix->columns) return;
  int64_t each = value_type_size(matrix->type);
  if (!matrix->place.region->element)
    machine_describe(runtime.machine, matrix->place.region, matrix->type, ROLE_SCRATCH);
  order_use(queue, (Use){.footprint = {.region = matrix->place.region,
                                       .first = matrix->place.offset,
                                       .end = offset_of(matrix, matrix->rows, matrix->columns - 1),
                                       .touches = touches},
                         .width = matrix->rows * each,
                         .pitch = matrix->leading * each,
                         .name = runtime.call});
}

// Sums are kept in doubles, and rounded once.
static void multiply(const Product *product, double alpha, double beta) {
  Arena *arena = arena_new();
  const Matrix *c = &product->c;
  size_t m = (size_t)product->m, each = (size_t)value_type_size(c->type);
  double *a = ARENA_ARRAY(arena, double, m *(size_t)product->k),
         *sums = ARENA_ARRAY(arena, double, m);
  unsigned char *result = arena_alloc(arena, m * (size_t)product->n * each);
  for (int l = 0; l < product->k; l++)
    for (int i = 0; i < product->m; i++) a[(size_t)l * m + (size_t)i] = element(&product->a, i, l);
  for (int j = 0; j < product->n; j++) {
    call_heed_watch();
    progress_report(&runtime.watch->progress, (double)j / product->n);
    memset(sums, 0, m * sizeof *sums);
    for (int l = 0; l < product->k; l++) {
      double b = element(&product->b, l, j);
      for (size_t i = 0; i < m; i++) sums[i] += a[(size_t)l * m + i] * b;
    }
    for (size_t i = 0; i < m; i++) {
      double sum = alpha * sums[i] + (beta != 0 ? beta * element(c, (int)i, j) : 0);
      uint64_t bits = value_of_number(c->type, sum).bits;
      memcpy(result + ((size_t)j * m + i) * each, &bits, each);
    }
  }
  machine_transfer(
      runtime.machine,
      &(Transfer){.kind = LAUNCH_LIBRARY,
                  .call = runtime.call,
                  .line = call_line(),
                  .to = {c->place.region, c->place.offset, NULL, c->leading * (int64_t)each},
                  .from = {.host = result, .pitch = (int64_t)(m * each)},
                  .size = (int64_t)(m * each),
                  .rows = product->n});
  arena_free(arena);
}

static BlasStatus run(Product product) {
  const BlasHandle *handle = find_handle(product.handle);
  if (!handle) return BLAS_NOT_INITIALIZED;
  const char *mistake = NULL;
  if (product.m < 0 || product.n < 0 || product.k < 0) mistake = "is given a negative size";
  if (!product.alpha || !product.beta) mistake = "is given a null pointer for alpha or beta";
  if (!mistake) mistake = shape_mistake(&product.a, "A", product.m, product.k);
  if (!mistake) mistake = shape_mistake(&product.b, "B", product.k, product.n);
  if (!mistake) mistake = shape_mistake(&product.c, "C", product.m, product.n);
  if (mistake) return fail(BLAS_INVALID_VALUE, mistake);
  StreamQueue *queue;
  if (runtime.spoiled || streams_find(handle->stream, &queue)) return BLAS_EXECUTION_FAILED;
  order_begin(queue, NULL);
  machine_add_note(runtime.machine,
                   "cuBLAS's products were worked out on the CPU, so their last digits may differ "
                   "from a GPU's. They are not counted as work.");
  double alpha = number_at(product.alpha, product.scalar),
         beta = number_at(product.beta, product.scalar);
  for (int i = 0; i < product.batches && product.m && product.n && !runtime.unseen_fault; i++) {
    if (!locate(&product.a, i, true) || !locate(&product.b, i, true) ||
        !locate(&product.c, i, beta != 0)) {
      runtime.unseen_fault = cudaErrorIllegalAddress;
      break;
    }
    use(queue, &product.a, TOUCH_READ);
    use(queue, &product.b, TOUCH_READ);
    use(queue, &product.c, TOUCH_WRITE);
    runtime.watch->is_computing = true;
    multiply(&product, alpha, beta);
    runtime.watch->is_computing = false;
  }
  return BLAS_SUCCESS;
}

#define MATRIX(name, number_type, step, how)                                               \
  {                                                                                        \
    .pointer = (name), .type = (number_type), .leading = name##_leading, .stride = (step), \
    .operation = (how)                                                                     \
  }

// cublasSgemm and cublasSgemmStridedBatched, and their like for other types.
#define DEFINE_PRODUCTS(name, type)                                                                \
  static BlasStatus name##StridedBatched(                                                          \
      void *handle, int a_operation, int b_operation, int m, int n, int k, const void *alpha,      \
      const void *a, int a_leading, int64_t a_stride, const void *b, int b_leading,                \
      int64_t b_stride, const void *beta, void *c, int c_leading, int64_t c_stride, int batches) { \
    BEGIN_CALL;                                                                                    \
    return run((Product){handle, m, n, k, batches, alpha, beta, type,                              \
                         MATRIX(a, type, a_stride, a_operation),                                   \
                         MATRIX(b, type, b_stride, b_operation), MATRIX(c, type, c_stride, 0)});   \
  }                                                                                                \
  static BlasStatus name(void *handle, int a_operation, int b_operation, int m, int n, int k,      \
                         const void *alpha, const void *a, int a_leading, const void *b,           \
                         int b_leading, const void *beta, void *c, int c_leading) {                \
    BEGIN_CALL;                                                                                    \
    return name##StridedBatched(handle, a_operation, b_operation, m, n, k, alpha, a, a_leading, 0, \
                                b, b_leading, 0, beta, c, c_leading, 0, 1);                        \
  }

DEFINE_PRODUCTS(cublasSgemm, VALUE_F32)
DEFINE_PRODUCTS(cublasDgemm, VALUE_F64)
DEFINE_PRODUCTS(cublasHgemm, VALUE_F16)

// From a cudaDataType.
static ValueType number_type(int type) {
  static const ValueType types[] = {VALUE_F32, VALUE_F64, VALUE_F16};
  if ((unsigned)type >= COUNT_OF(types))
    call_refuse("uses data type %d; upsweep has only CUDA_R_16F, CUDA_R_32F and CUDA_R_64F", type);
  return types[type];
}

// From a cublasComputeType_t.
static ValueType scalar_type(int compute) {
  enum { HALF = 64, HALF_PEDANTIC, DOUBLE = 70, DOUBLE_PEDANTIC };
  return compute == HALF || compute == HALF_PEDANTIC       ? VALUE_F16
         : compute == DOUBLE || compute == DOUBLE_PEDANTIC ? VALUE_F64
                                                           : VALUE_F32;
}

static BlasStatus cublasGemmEx(void *handle, int a_operation, int b_operation, int m, int n, int k,
                               const void *alpha, const void *a, int a_type, int a_leading,
                               const void *b, int b_type, int b_leading, const void *beta, void *c,
                               int c_type, int c_leading, int compute) {
  BEGIN_CALL;
  return run((Product){handle, m, n, k, 1, alpha, beta, scalar_type(compute),
                       MATRIX(a, number_type(a_type), 0, a_operation),
                       MATRIX(b, number_type(b_type), 0, b_operation),
                       MATRIX(c, number_type(c_type), 0, 0)});
}

const RuntimeCall BLAS_CALLS[] = {
    CALL_AS("cublasCreate_v2", cublasCreate),
    CALL_AS("cublasDestroy_v2", cublasDestroy),
    CALL_AS("cublasSetStream_v2", cublasSetStream),
    CALL(cublasSetMathMode),
    CALL(cublasGetMathMode),
    CALL(cublasGetStatusName),
    CALL(cublasGetStatusString),
    CALL(cublasSetMatrix),
    CALL(cublasGetMatrix),
    CALL(cublasSetVector),
    CALL(cublasGetVector),
    CALL_AS("cublasSgemm_v2", cublasSgemm),
    CALL_AS("cublasDgemm_v2", cublasDgemm),
    CALL(cublasHgemm),
    CALL(cublasSgemmStridedBatched),
    CALL(cublasDgemmStridedBatched),
    CALL(cublasHgemmStridedBatched),
    CALL(cublasGemmEx),
    {0},
};
