// What each profiler gets right, against what it costs.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "analysis/report/overhead_report.h"
#include "analysis/scoreboard/writers.h"
#include "analysis/support/markup.h"

namespace stackproof {
namespace {

constexpr double kLeft = 56;
constexpr double kRight = 600;
constexpr double kTop = 14;
constexpr double kBottom = 250;
constexpr double kLabelsAt = kRight + 24;
constexpr double kLineHeight = 16;

struct Point {
  std::string name;
  Estimate cpu;
  double error = 0;
};

// Profilers lie powers of ten apart, and some at zero: it is even near zero, and logarithmic
// beyond.
struct Axis {
  double least_tick = 0;
  double most = 0;
  double from = 0;
  double to = 0;

  double At(double value) const {
    return std::lerp(from, to,
                     std::asinh(std::clamp(value, 0.0, most) * 2 / least_tick) /
                         std::asinh(most * 2 / least_tick));
  }

  std::vector<double> Ticks() const {
    std::vector<double> ticks = {0, least_tick};
    while (ticks.back() < most) ticks.push_back(10 * ticks.back());
    return ticks;
  }
};

double PowerOfTenAbove(double value) {
  return std::pow(10, std::ceil(std::log10(std::clamp(value, 10.0, 1e9))));
}

std::vector<Point> PointsOf(const Grid& grid) {
  std::vector<Point> points;
  for (const GridColumn& column : grid.columns) {
    for (const CellResult* cell : column.Costs()) {
      const auto error = column.MedianError(cell->id.mode);
      if (error && cell->overhead && !cell->overhead->is_of_first_method() &&
          cell->id.variant.empty())
        points.push_back(
            {column.profiler + " " + cell->id.mode, cell->overhead->cpu_percent, *error});
    }
  }
  std::ranges::stable_sort(points, std::greater(), &Point::error);
  return points;
}

std::string Line(std::string_view kind, double x1, double y1, double x2, double y2) {
  return fmt::format(R"(<line class="{}" x1="{:.1f}" y1="{:.1f}" x2="{:.1f}" y2="{:.1f}"/>)", kind,
                     x1, y1, x2, y2);
}

std::string Label(std::string_view anchor, double x, double y, const std::string& text) {
  return fmt::format(R"(<text text-anchor="{}" x="{:.1f}" y="{:.1f}">{}</text>)", anchor, x, y + 4,
                     HtmlText(text));
}

}  // namespace

std::string PlotErrorAgainstOverhead(const Grid& grid) {
  const std::vector<Point> points = PointsOf(grid);
  if (points.empty()) return "";
  const double most_cpu =
      std::ranges::max(points, {}, [](const Point& point) { return point.cpu.high; }).cpu.high;
  const Axis x = {1, PowerOfTenAbove(most_cpu), kLeft, kRight};
  const Axis y = {0.1, PowerOfTenAbove(points.front().error), kBottom, kTop};
  std::string svg;
  for (const double tick : x.Ticks())
    svg += Line("rule", x.At(tick), kTop, x.At(tick), kBottom) +
           Label("middle", x.At(tick), kBottom + 14, fmt::format("{:g}%", tick));
  for (const double tick : y.Ticks())
    svg += Line("rule", kLeft, y.At(tick), kRight, y.At(tick)) +
           Label("end", kLeft - 8, y.At(tick), fmt::format("{:g}%", tick));
  // Names stand in a column, each at its point's height or just below the one above it.
  double label_y = kTop - kLineHeight;
  for (const Point& point : points) {
    const double at = y.At(point.error);
    label_y = std::max(at, label_y + kLineHeight);
    svg += fmt::format(
        R"(<g><title>{}: {} CPU time, {:.1f}% error</title>{}{}{}<circle cx="{:.1f}" cy="{:.1f}" r="4"/>{}</g>)",
        HtmlText(point.name), DescribeEstimate(point.cpu, "%"), point.error,
        Line("leader", x.At(point.cpu.estimate), at, kRight, at),
        Line("leader", kRight, at, kLabelsAt - 4, label_y),
        Line("interval", x.At(point.cpu.low), at, x.At(point.cpu.high), at),
        x.At(point.cpu.estimate), at, Label("start", kLabelsAt, label_y, point.name));
  }
  return fmt::format(
      "<figure><figcaption>Median error of totals (up) against the steady cost (right), with its "
      "95% interval. "
      "Lower left is better.</figcaption><svg role=\"img\" viewBox=\"0 0 780 "
      "{:.0f}\">{}</svg></figure>\n",
      std::max(kBottom + 28, label_y + kLineHeight), svg);
}

}  // namespace stackproof
