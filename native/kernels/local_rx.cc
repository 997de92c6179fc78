// Local RX (Reed and Yu 1990): each pixel's squared Mahalanobis distance from the ring around it.
// Ring sums come from a summed-area table, so the ring's size costs nothing.
#include "kernel.h"

namespace ISA {
namespace {

// Whitened values enter the table as whole numbers of this size, up to 22 standard deviations.
// Its sums are then exact, and no score depends on where a block starts.
constexpr float kStepsPerUnit = 1024, kMostSteps = 22 * kStepsPerUnit;

// The position of (row, column) in a packed lower triangle.
constexpr size_t at(size_t row, size_t column) { return row * (row + 1) / 2 + column; }

// The last rows of the summed-area table of weight · v vᵀ, where v = (1, x), over square cells of pixels.
class ProductTable {
 public:
  ProductTable(Planes<const float> planes, const uint8_t* weights, size_t width, size_t cell, size_t rowsKept)
      : columns((width + cell - 1) / cell),
        rows((planes.size / width + cell - 1) / cell),
        terms(at(planes.count + 1, 0)),
        planes_(planes),
        weights_(weights),
        width_(width),
        cell_(cell),
        kept_(least(rowsKept, rows + 1)),
        table_(kept_ * terms * (columns + 1)),
        values_((planes.count + 2) * width),
        products_(terms * columns * cell) {}

  // The sums of a term over the cells above `row`, left of each column.
  double* above(size_t row, size_t term) { return &table_[((row % kept_) * terms + term) * (columns + 1)]; }

  void extendTo(size_t row) {
    for (; filled_ < row; filled_++) {
      memset(products_.data, 0, terms * columns * cell_ * sizeof(double));
      for (size_t y = filled_ * cell_; y < least((filled_ + 1) * cell_, planes_.size / width_); y++)
        addRow(y);
      for (size_t term = 0; term < terms; term++) {
        const double *product = &products_[term * columns * cell_], *before = above(filled_, term);
        double *now = above(filled_ + 1, term), running = 0;
        for (size_t column = 1; column <= columns; column++) {
          for (size_t x = 0; x < cell_; x++) running += *product++;
          now[column] = before[column] + running;
        }
      }
    }
  }

  const size_t columns, rows, terms;

 private:
  void addRow(size_t y) {
    double* __restrict weight = &values_[(planes_.count + 1) * width_];
    const uint8_t* given = weights_ + y * width_;
    for (size_t x = 0; x < width_; x++) weight[x] = given[x], values_[x] = 1;
    for (size_t plane = 0; plane < planes_.count; plane++) {
      const float* from = planes_[plane] + y * width_;
      double* __restrict steps = &values_[(plane + 1) * width_];
      for (size_t x = 0; x < width_; x++) {
        const float scaled =
            clamp(isValid(from[x]) ? from[x] * kStepsPerUnit : 0.0f, -kMostSteps, kMostSteps);
        steps[x] = int(scaled + kMostSteps + 0.5f) - int(kMostSteps);
        weight[x] = isValid(from[x]) ? weight[x] : 0;
      }
    }
    for (size_t i = 0; i <= planes_.count; i++) {
      for (size_t j = 0; j <= i; j++) {
        const double *a = &values_[i * width_], *b = &values_[j * width_];
        double* __restrict sum = &products_[at(i, j) * columns * cell_];
        for (size_t x = 0; x < width_; x++) sum[x] += weight[x] * a[x] * b[x];
      }
    }
  }

  const Planes<const float> planes_;
  const uint8_t* weights_;
  const size_t width_, cell_, kept_;
  Scratch<double> table_, values_, products_;
  size_t filled_ = 0;
};

// Adds the sums over the square of cells within `radius` of each cell of a row, clipped at the edges.
void addSquares(ProductTable& table, size_t row, size_t radius, double sign, double* sums) {
  const size_t columns = table.columns, top = row - least(row, radius),
               bottom = least(row + radius + 1, table.rows);
  for (size_t term = 0; term < table.terms; term++) {
    const double *upper = table.above(top, term), *lower = table.above(bottom, term);
    double* __restrict sum = sums + term * columns;
    const size_t unclipped = columns - least(columns, radius);
    for (size_t x = 0; x < unclipped; x++) sum[x] += sign * (lower[x + radius + 1] - upper[x + radius + 1]);
    for (size_t x = unclipped; x < columns; x++) sum[x] += sign * (lower[columns] - upper[columns]);
    for (size_t x = radius; x < columns; x++) sum[x] -= sign * (lower[x - radius] - upper[x - radius]);
  }
}

// Turns each cell's ring sums into the Cholesky factor of its moments about zero, with reciprocals on the
// diagonal. Column 0 is then the mean, and the rest is the factor of the covariance. All cells of a row go in
// step.
void factorise(double* sums, size_t size, size_t columns, double ridge) {
  const double* count = sums;
  for (size_t i = 1; i <= size; i++) {
    for (size_t j = 0; j <= i; j++) {
      double* __restrict entry = sums + at(i, j) * columns;
      const double unit = j == 0 ? kStepsPerUnit : kStepsPerUnit * kStepsPerUnit;
      for (size_t x = 0; x < columns; x++) entry[x] /= count[x] * unit;
      for (size_t k = 0; k < j; k++) {
        const double *a = sums + at(i, k) * columns, *b = sums + at(j, k) * columns;
        for (size_t x = 0; x < columns; x++) entry[x] -= a[x] * b[x];
      }
      const double* pivot = sums + at(j, j) * columns;
      if (j == i) {
        for (size_t x = 0; x < columns; x++) entry[x] = 1 / sqrt(greatest(entry[x], 0.0) + ridge);
      } else if (j > 0) {
        for (size_t x = 0; x < columns; x++) entry[x] *= pivot[x];
      }
    }
  }
}

// Pixels share the ring of their cell: the cells beyond `inner` and within `outer` of it. With cells of one
// pixel this is the classical detector. `planes` are whitened, and `weights` say how much each pixel counts.
void localRx(Planes<const float> planes, Span<const uint8_t> weights, int width, int height, int cell,
             int inner, int outer, double ridge, Span<float> out) {
  expectGrid(weights, width, height);
  expect(planes.size == weights.size && out.size == weights.size, "planes of one length");
  expect(planes.count <= 32 && cell > 0 && cell <= 256, "up to 32 planes, and a cell of up to 256 px");
  expect(inner >= 0 && outer > inner && outer < 4096 && ridge > 0, "a ring and a ridge");
  ProductTable table(planes, weights.data, width, cell, 2 * outer + 2);
  const size_t columns = table.columns, stride = columns * cell;
  Scratch<double> sums(table.terms * columns);
  Scratch<float> factor(table.terms * stride), whitened(planes.count * width);

  for (size_t row = 0; row < table.rows; row++) {
    table.extendTo(least(row + outer + 1, table.rows));
    memset(sums.data, 0, table.terms * columns * sizeof(double));
    addSquares(table, row, outer, 1, sums.data);
    addSquares(table, row, inner, -1, sums.data);
    factorise(sums.data, planes.count, columns, ridge);
    for (size_t x = 0; x < size_t(cell); x++) {
      for (size_t i = 0; i < table.terms * columns; i++) factor[i * cell + x] = sums[i];
    }

    for (size_t y = row * cell; y < least((row + 1) * cell, size_t(height)); y++) {
      float* __restrict score = &out[y * width];
      memset(score, 0, width * sizeof(float));
      for (size_t i = 1; i <= planes.count; i++) {
        float* __restrict z = &whitened[(i - 1) * width];
        const float *value = planes[i - 1] + y * width, *mean = &factor[at(i, 0) * stride];
        for (int x = 0; x < width; x++) z[x] = value[x] - mean[x];
        for (size_t k = 1; k < i; k++) {
          const float *entry = &factor[at(i, k) * stride], *earlier = &whitened[(k - 1) * width];
          for (int x = 0; x < width; x++) z[x] -= entry[x] * earlier[x];
        }
        const float* gain = &factor[at(i, i) * stride];
        for (int x = 0; x < width; x++) z[x] *= gain[x], score[x] += z[x] * z[x];
      }
    }
  }
}

}  // namespace

KERNEL_FAMILY(local_rx, KERNEL(localRx));

}  // namespace ISA
