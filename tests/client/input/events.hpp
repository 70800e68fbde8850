// The events that SFML gives, made by hand.
#pragma once

#include "client/input/devices.hpp"

namespace perigee {

inline sf::Event plain_event(sf::Event::EventType type) {
  sf::Event event{};
  event.type = type;
  return event;
}

// Mouse buttons act at `at`. A direction of an axis is pushed all the way.
inline sf::Event control_event(Control control, bool down, Point at = {}, bool ctrl = false,
                               bool shift = false) {
  sf::Event event{};
  if (control.device == Device::keyboard) {
    event.type = down ? sf::Event::KeyPressed : sf::Event::KeyReleased;
    event.key.code = static_cast<sf::Keyboard::Key>(control.code);
    event.key.control = ctrl;
    event.key.shift = shift;
  } else if (control.device == Device::mouse) {
    event.type = down ? sf::Event::MouseButtonPressed : sf::Event::MouseButtonReleased;
    event.mouseButton = {static_cast<sf::Mouse::Button>(control.code), static_cast<int>(at.x),
                         static_cast<int>(at.y)};
  } else if (control.sign == 0) {
    event.type = down ? sf::Event::JoystickButtonPressed : sf::Event::JoystickButtonReleased;
    event.joystickButton = {0, static_cast<unsigned>(control.code)};
  } else {
    event.type = sf::Event::JoystickMoved;
    event.joystickMove = {0, static_cast<sf::Joystick::Axis>(control.code),
                          down ? 100.F * static_cast<float>(control.sign) : 0};
  }
  return event;
}

inline sf::Event pointer_event(Point at) {
  sf::Event event = plain_event(sf::Event::MouseMoved);
  event.mouseMove = {static_cast<int>(at.x), static_cast<int>(at.y)};
  return event;
}

inline sf::Event text_event(char32_t character) {
  sf::Event event = plain_event(sf::Event::TextEntered);
  event.text = {character};
  return event;
}

}  // namespace perigee
