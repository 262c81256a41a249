package dev.havnperf.analyzer.alert;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.havnperf.core.history.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;

/** A webhook on loopback. It gives the answers that it was told to, and then 200. */
final class Receiver implements AutoCloseable {
  static final String SECRET = "T0KEN-in-the-path";

  private record Answer(int status, Map<String, String> headers) {}

  final List<JsonNode> bodies = new CopyOnWriteArrayList<>();
  private final Queue<Answer> answers = new ConcurrentLinkedQueue<>();
  private final HttpServer server;

  Receiver() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::receive);
    server.start();
  }

  static String url(int port) {
    return "http://127.0.0.1:" + port + "/hooks/" + SECRET;
  }

  String url() {
    return url(server.getAddress().getPort());
  }

  void answer(int times, int status, Map<String, String> headers) {
    for (int i = 0; i < times; i++) {
      answers.add(new Answer(status, headers));
    }
  }

  List<String> alertTypes() {
    return bodies.stream().map(body -> body.get("alert_type").asText()).toList();
  }

  private void receive(HttpExchange exchange) throws IOException {
    bodies.add(Json.MAPPER.readTree(exchange.getRequestBody()));
    Answer answer = answers.isEmpty() ? new Answer(200, Map.of()) : answers.remove();
    answer.headers().forEach(exchange.getResponseHeaders()::add);
    exchange.sendResponseHeaders(answer.status(), -1);
    exchange.close();
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
