// A TCP connection within this machine, in place of a game's own network code.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <utility>
#include <vector>

#include <arpa/inet.h>
#include <sys/socket.h>
#include <unistd.h>

#include <gabion.hpp>

class Socket {
  public:
    /// On a port that the system chooses.
    static Socket listen() {
        Socket made;
        sockaddr_in address = loopback(0);
        checked(::bind(made.handle_, reinterpret_cast<sockaddr *>(&address), sizeof address), "bind");
        checked(::listen(made.handle_, 1), "listen");
        return made;
    }

    static Socket connect(std::uint16_t port) {
        Socket made;
        sockaddr_in address = loopback(port);
        checked(::connect(made.handle_, reinterpret_cast<sockaddr *>(&address), sizeof address), "connect");
        return made;
    }

    Socket(Socket &&other) : handle_(std::exchange(other.handle_, -1)) {}
    ~Socket() { ::close(handle_); }

    std::uint16_t port() const {
        sockaddr_in address{};
        socklen_t size = sizeof address;
        checked(::getsockname(handle_, reinterpret_cast<sockaddr *>(&address), &size), "getsockname");
        return ntohs(address.sin_port);
    }

    Socket accept() { return Socket(checked(::accept(handle_, nullptr, nullptr), "accept")); }

    void send(gabion::const_bytes bytes) {
        for (std::size_t sent = 0; sent < bytes.size();) {
            ssize_t count = checked(::write(handle_, bytes.data() + sent, bytes.size() - sent), "write");
            sent += static_cast<std::size_t>(count);
        }
    }

    void stop_sending() { checked(::shutdown(handle_, SHUT_WR), "shutdown"); }

    /// Waits for more bytes and appends them. False once the other end has stopped sending.
    bool read_more(std::vector<std::uint8_t> &bytes) {
        std::uint8_t next[4096];
        ssize_t count = checked(::read(handle_, next, sizeof next), "read");
        bytes.insert(bytes.end(), next, next + count);
        return count > 0;
    }

  private:
    explicit Socket(int handle = checked(::socket(AF_INET, SOCK_STREAM, 0), "socket")) : handle_(handle) {}

    template <class T> static T checked(T result, const char *call) {
        if (result >= 0) return result;
        std::perror(call);
        std::exit(EXIT_FAILURE);
    }

    static sockaddr_in loopback(std::uint16_t port) {
        sockaddr_in address{};
        address.sin_family = AF_INET;
        address.sin_port = htons(port);
        address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
        return address;
    }

    int handle_;
};
