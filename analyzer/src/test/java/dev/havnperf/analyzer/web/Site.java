package dev.havnperf.analyzer.web;

import dev.havnperf.analyzer.store.History;
import dev.havnperf.analyzer.store.TestHistory;
import dev.havnperf.core.settings.Settings;
import java.util.List;

/** A server on a free port of this machine. */
record Site(LiveViews live, WebServer server) implements AutoCloseable {
  static final Access OPEN = new Access("127.0.0.1", null, false, List.of());

  static Site of(History history, Access access, Settings settings) {
    LiveViews live = new LiveViews(history, List::of, settings, TestHistory.CLOCK);
    return new Site(live, new WebServer(live, access, 0, System.err::println));
  }

  Client client() {
    return Client.of(server.url());
  }

  @Override
  public void close() {
    server.close();
  }
}
