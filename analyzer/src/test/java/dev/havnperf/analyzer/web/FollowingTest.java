package dev.havnperf.analyzer.web;

import static dev.havnperf.analyzer.store.TestHistory.CLOCK;
import static dev.havnperf.analyzer.store.TestHistory.NOW;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.havnperf.analyzer.store.History;
import dev.havnperf.analyzer.store.Location;
import dev.havnperf.analyzer.store.Locations;
import dev.havnperf.analyzer.store.TestHistory;
import dev.havnperf.analyzer.store.UnusableInputException;
import dev.havnperf.core.history.RunPart;
import dev.havnperf.core.history.RunPartBuilder;
import dev.havnperf.core.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FollowingTest {
  @TempDir private Path folder;

  private Instant now = NOW;
  private final Clock clock = ((InstantSource) () -> now).withZone(ZoneOffset.UTC);
  private final List<String> sent = new ArrayList<>();
  private boolean endpointIsUp = true;

  @Test
  void findsAHistoryThatBeginsLaterButLeavesABareWarehouseAlone() throws IOException {
    Supplier<List<Location>> here =
        () -> new Locations(folder, unused -> Optional.empty()).resolve(List.of());
    try (History history = History.open(here.get(), Settings.DEFAULTS, CLOCK, sent::add)) {
      LiveViews live = new LiveViews(history, here, Settings.DEFAULTS, CLOCK);

      Files.writeString(folder.resolve("wh.duckdb"), "opening this would fail");
      live.refresh();
      assertThat(live.status(true).builds()).isZero();

      TestHistory.of(folder, Nights.all()).close();
      live.refresh();
      assertThat(live.status(true).builds()).isEqualTo(21);
      assertThat(live.views().findings(null, null).openIncidents()).hasSize(1);
    }
  }

  @Test
  void comesToRestWhenNothingIsRecorded() {
    try (History history = TestHistory.of(folder, Nights.all())) {
      LiveViews live = new LiveViews(history, List::of, Settings.DEFAULTS, clock);
      live.refresh();

      now = NOW.plusSeconds(5);
      live.refresh();

      assertThat(live.status(true).readAt()).isEqualTo(NOW);
    }
  }

  @Test
  void keepsItsViewsAndSaysSoWhileItCannotRead() {
    AtomicBoolean broken = new AtomicBoolean(true);
    Supplier<List<Location>> locations =
        () -> {
          if (broken.get()) {
            throw new UnusableInputException("the disk is gone");
          }
          return List.of();
        };
    try (History history = TestHistory.of(folder, Nights.night(1, false))) {
      LiveViews live = new LiveViews(history, locations, Settings.DEFAULTS, CLOCK);

      assertThatThrownBy(live::refresh).hasMessage("the disk is gone");
      assertThat(live.status(true).problem()).isEqualTo("the disk is gone");
      assertThat(live.views().slowest(7, 10)).hasSize(3);

      broken.set(false);
      live.refresh();
      assertThat(live.status(true).problem()).isNull();
    }
  }

  @Test
  void handsOverEachRunOnceWhenItEndsOrGoesQuiet() {
    try (History history = TestHistory.of(folder, Nights.all())) {
      Runnable poll = watch(history);
      history.append(List.of(part("night-8", false), part("night-9", false)));
      history.append(Nights.night(8, false));
      history.append(Nights.night(9, false));
      poll.run();
      assertThat(sent).containsExactly("night-7");

      now = NOW.plusSeconds(1);
      history.append(List.of(part("night-8", true)));
      poll.run();
      poll.run();
      assertThat(sent).containsExactly("night-7", "night-8");

      now = NOW.plusSeconds(301);
      poll.run();
      assertThat(sent).containsExactly("night-7", "night-8", "night-9");
    }
  }

  @Test
  void triesAgainEveryMinuteUntilAllHasArrived() {
    try (History history = TestHistory.of(folder, Nights.night(1, false))) {
      Runnable poll = watch(history);
      endpointIsUp = false;
      poll.run();
      poll.run();
      assertThat(sent).containsExactly("night-1");

      endpointIsUp = true;
      for (int minute = 1; minute <= 3; minute++) {
        now = NOW.plusSeconds(60L * minute);
        poll.run();
      }
      assertThat(sent).containsExactly("night-1", "night-1 again");
    }
  }

  private Runnable watch(History history) {
    LiveViews live = new LiveViews(history, List::of, Settings.DEFAULTS, clock);
    RunWatch watch =
        new RunWatch(
            live, clock, (run, retry) -> sent.add(retry ? run + " again" : run) && endpointIsUp);
    return () -> {
      live.refresh();
      watch.poll();
    };
  }

  private static RunPart part(String run, boolean ended) {
    return RunPartBuilder.builder()
        .id(run)
        .pipelineRunId(run)
        .startedAt(NOW)
        .at(NOW)
        .ended(ended)
        .build();
  }
}
