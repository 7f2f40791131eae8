package io.throng.gateway.internal.view;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.gateway.internal.encoding.Page;
import io.throng.protocol.internal.state.PageVersion;
import org.junit.jupiter.api.Test;

class PageHistoryTest {
    private static final int TICKS_PER_VERSION = 15;

    @Test
    void anEncodingIsNotOfferedOnceALaterVersionCouldTakeItsPlace() {
        var row = new WalkingRow().run(5 * TICKS_PER_VERSION);
        Page page = row.scene.encoders.pages.get(0);
        int version = page.newest();
        assertThat(page.encoding(version, Page.KEYFRAME).version()).isEqualTo(version);

        row.run((PageVersion.HISTORY - 1) * TICKS_PER_VERSION);
        assertThat(page.encoding(version, Page.KEYFRAME).version()).isEqualTo(version);

        row.run(TICKS_PER_VERSION);
        assertThat(page.encoding(version, Page.KEYFRAME)).isNull();
    }
}
