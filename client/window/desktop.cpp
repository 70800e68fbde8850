#include "client/window/desktop.hpp"

#include <X11/Xlib.h>
#include <X11/extensions/Xrandr.h>

#include <cstdlib>
#include <iostream>
#include <stdexcept>
#include <string>

namespace perigee {

Desktop::Desktop() {
  Display* display = XOpenDisplay(nullptr);
  if (display == nullptr) {
    const std::string name = XDisplayName(nullptr);
    throw std::runtime_error{(name.empty() ? "There is no display: DISPLAY is not set."
                                           : "Cannot open the display " + name + ".") +
                             " Start Perigee from a desktop, or run perigee-server to host without one."};
  }
  display_ = std::shared_ptr<Display>{display, XCloseDisplay};
  // Xlib would call `exit`, under the feet of the sound threads.
  XSetIOErrorHandler([](Display*) -> int {
    std::cerr << "perigee: The display has gone.\n";
    std::_Exit(1);
  });
  int unused = 0;
  if (XQueryExtension(display, "GLX", &unused, &unused, &unused) == False)
    throw std::runtime_error{"The display has no OpenGL (GLX). Install its graphics driver, or Mesa."};
}

int Desktop::refresh_rate() const {
  auto* display = static_cast<Display*>(display_.get());
  int unused = 0;
  if (XRRQueryExtension(display, &unused, &unused) == False) return 0;
  const std::unique_ptr<XRRScreenConfiguration, void (*)(XRRScreenConfiguration*)> screen{
      XRRGetScreenInfo(display, XDefaultRootWindow(display)), XRRFreeScreenConfigInfo};
  return screen ? XRRConfigCurrentRate(screen.get()) : 0;
}

bool Desktop::is_hidden(sf::WindowHandle window) const {
  XWindowAttributes attributes{};
  XGetWindowAttributes(static_cast<Display*>(display_.get()), window, &attributes);
  return attributes.map_state != IsViewable;
}

}  // namespace perigee
