package dev.havnperf.analyzer.export;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** An HTTP endpoint on loopback that keeps the requests that it accepts. */
final class Receiver implements AutoCloseable {
  private final HttpServer server;
  private final List<Request> accepted = new CopyOnWriteArrayList<>();
  private volatile int capacity = Integer.MAX_VALUE;
  private volatile int refusal;

  @SuppressWarnings("ArrayRecordComponent")
  record Request(String path, Headers headers, byte[] body) {}

  Receiver() {
    try {
      server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.createContext("/", this::answer);
    server.start();
  }

  String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  List<Request> requests() {
    return List.copyOf(accepted);
  }

  /** Answers with {@code status} once it holds this many requests. */
  void failAfter(int requests, int status) {
    refusal = status;
    capacity = requests;
  }

  void recover() {
    capacity = Integer.MAX_VALUE;
  }

  @Override
  public void close() {
    server.stop(0);
  }

  private void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      byte[] body = exchange.getRequestBody().readAllBytes();
      boolean accepts = accepted.size() < capacity;
      if (accepts) {
        accepted.add(
            new Request(exchange.getRequestURI().getPath(), exchange.getRequestHeaders(), body));
      }
      exchange.sendResponseHeaders(accepts ? 200 : refusal, -1);
    }
  }
}
