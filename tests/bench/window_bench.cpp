// How soon the real window shows its title, and what it costs at rest, under Xvfb with OpenGL in software.
#include <unistd.h>

#include <cstdio>
#include <thread>

#include "common/io/loop.hpp"
#include "tests/e2e_window/real_window.hpp"

// Last, since it defines macros with everyday names.
#include <X11/Xutil.h>

namespace perigee {
namespace {

using namespace std::chrono_literals;

constexpr int kLaunches = 5;

double cpu_seconds(const Process& process) {
  clockid_t clock{};
  timespec spent{};
  clock_getcpuclockid(process.id(), &clock);
  clock_gettime(clock, &spent);
  return static_cast<double>(spent.tv_sec) + static_cast<double>(spent.tv_nsec) / 1e9;
}

bool middle_is_lit(Display* display) {
  XImage* image = XGetImage(display, XDefaultRootWindow(display), 640, 360, 1, 1, XAllPlanes(), ZPixmap);
  const bool lit = XGetPixel(image, 0, 0) != 0;
  XDestroyImage(image);
  return lit;
}

void report_load(const char* state, const Process& process) {
  std::this_thread::sleep_for(2s);
  const double before = cpu_seconds(process);
  std::this_thread::sleep_for(4s);
  std::printf("%-20s %5.1f%% of a core\n", state, (cpu_seconds(process) - before) / 4 * 100);
}

void run() {
  VirtualDisplay screen{"1280x720"};
  Display* display = XOpenDisplay(screen.variable.substr(screen.variable.find(':')).c_str());
  const TemporaryFolder profile;
  std::optional<Process> game;
  for (int launch = 1; launch <= kLaunches; ++launch) {
    game.reset();
    if (!eventually([&] { return !middle_is_lit(display); })) throw std::runtime_error{"the window stayed"};
    const Time start = clock_now();
    game.emplace(Words{program("perigee"), "--profile", profile.path()},
                 Words{screen.variable, "ALSOFT_DRIVERS=null"});
    if (!eventually([&] { return middle_is_lit(display); }))
      throw std::runtime_error{"no picture: " + game->errors()};
    std::printf("launch %d to title    %5.0f ms\n", launch, to_seconds(clock_now() - start) * 1000);
  }
  const std::string window = screen.new_window(*game);
  screen.run({"windowfocus", "--sync", window});
  report_load("title at rest", *game);
  XSetInputFocus(display, None, RevertToNone, CurrentTime);
  XSync(display, False);
  report_load("title without focus", *game);
  screen.run({"windowunmap", "--sync", window});
  report_load("hidden", *game);
  XCloseDisplay(display);
}

}  // namespace
}  // namespace perigee

int main() try { perigee::run(); } catch (const std::exception& error) {
  std::fprintf(stderr, "window-bench: %s\n", error.what());
  return 1;
}
