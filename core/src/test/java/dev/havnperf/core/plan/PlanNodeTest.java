package dev.havnperf.core.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.havnperf.core.history.Json;
import org.junit.jupiter.api.Test;

class PlanNodeTest {
  @Test
  void aDetailIsAStringForOneItemAndAListForSeveral() throws Exception {
    String json =
        "{\"operator\":\"SEQ_SCAN\",\"extra_info\":{\"Filters\":\"a>1\",\"Projections\":[\"a\",\"b\"]}}";

    PlanNode node = Json.MAPPER.readValue(json, PlanNode.class);

    assertThat(node.detail("Filters")).containsExactly("a>1");
    assertThat(node.detail("Projections")).containsExactly("a", "b");
    assertThat(Json.write(node)).isEqualTo(json);
  }
}
