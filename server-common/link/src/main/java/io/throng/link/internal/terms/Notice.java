package io.throng.link.internal.terms;

import io.throng.link.internal.batch.Outlet;
import io.throng.link.internal.sbe.ChunkDecoder;
import io.throng.link.internal.sbe.DismissalDecoder;
import io.throng.link.internal.sbe.DismissalEncoder;
import io.throng.link.internal.sbe.FollowerStage;
import io.throng.link.internal.sbe.InquiryDecoder;
import io.throng.link.internal.sbe.InquiryEncoder;
import io.throng.link.internal.sbe.MessageHeaderDecoder;
import io.throng.link.internal.sbe.MessageHeaderEncoder;
import io.throng.link.internal.sbe.ReportDecoder;
import io.throng.link.internal.sbe.ReportEncoder;
import io.throng.link.internal.sbe.StandingDecoder;
import io.throng.link.internal.sbe.StandingEncoder;
import java.util.List;
import org.agrona.DirectBuffer;
import org.agrona.ExpandableArrayBuffer;
import org.agrona.MutableDirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A message on the engine link that is outside the stream of ticks. Each gives its sender's whole state, so one that cannot be sent
 * is simply replaced by the next. The link's schema describes the fields.
 */
public sealed interface Notice {
    /** Reasons are cut to this length. */
    int MAX_REASON_CHARS = 1000;

    /** Returns the message's length. */
    int encode(MutableDirectBuffer buffer);

    /** Returns false if the outlet cannot take it now. */
    default boolean offerTo(Outlet outlet) {
        var buffer = new ExpandableArrayBuffer(64);
        return outlet.offer(buffer, 0, encode(buffer));
    }

    /** Returns null for any other message, and for a notice that is malformed. */
    static @Nullable Notice read(DirectBuffer buffer, int offset, int length) {
        if (length < MessageHeaderDecoder.ENCODED_LENGTH) {
            return null;
        }
        // Nearly every message is a chunk, and this tells one without making a decoder.
        int templateAt = offset + MessageHeaderDecoder.templateIdEncodingOffset();
        if (buffer.getShort(templateAt, MessageHeaderDecoder.BYTE_ORDER) == ChunkDecoder.TEMPLATE_ID) {
            return null;
        }
        var header = new MessageHeaderDecoder().wrap(buffer, offset);
        if (header.schemaId() != ChunkDecoder.SCHEMA_ID) {
            return null;
        }
        try {
            return read(new UnsafeBuffer(buffer, offset, length), header);
        } catch (IndexOutOfBoundsException | IllegalArgumentException e) {
            return null;
        }
    }

    private static @Nullable Notice read(DirectBuffer message, MessageHeaderDecoder header) {
        return switch (header.templateId()) {
            case InquiryDecoder.TEMPLATE_ID ->
                new Inquiry(new InquiryDecoder()
                        .wrapAndApplyHeader(message, 0, header)
                        .peerId());
            case StandingDecoder.TEMPLATE_ID -> {
                var in = new StandingDecoder().wrapAndApplyHeader(message, 0, header);
                String followerAddress = in.followerAddress();
                String engines = in.engines();
                yield new Standing(
                        in.worldId(),
                        in.term(),
                        followerAddress,
                        engines.isEmpty() ? List.of() : List.of(engines.split(",", -1)));
            }
            case ReportDecoder.TEMPLATE_ID -> {
                var in = new ReportDecoder().wrapAndApplyHeader(message, 0, header);
                yield new Report(
                        in.followerId(),
                        in.epoch(),
                        in.stage(),
                        in.wantsHandover() != 0,
                        in.lastTick(),
                        in.address(),
                        in.reason());
            }
            case DismissalDecoder.TEMPLATE_ID -> {
                var in = new DismissalDecoder().wrapAndApplyHeader(message, 0, header);
                yield new Dismissal(in.epoch(), in.isFinal() != 0, in.reason());
            }
            default -> null;
        };
    }

    private static String shortened(String reason) {
        return reason.substring(0, Math.min(reason.length(), MAX_REASON_CHARS));
    }

    /** A peer asks an engine for its standing. */
    record Inquiry(long peerId) implements Notice {
        @Override
        public int encode(MutableDirectBuffer buffer) {
            return new InquiryEncoder()
                    .wrapAndApplyHeader(buffer, 0, new MessageHeaderEncoder())
                    .peerId(peerId)
                    .limit();
        }
    }

    /**
     * What an engine is to its world.
     *
     * @param engines a primary's {@link Lines#engines}
     */
    record Standing(long worldId, int term, String followerAddress, List<String> engines) implements Notice {
        /** That of an engine that neither runs a world nor could take one over. */
        public static final Standing NONE = new Standing(0, 0, "");

        public Standing(long worldId, int term, String followerAddress) {
            this(worldId, term, followerAddress, List.of());
        }

        public boolean isPrimary() {
            return term != 0;
        }

        @Override
        public int encode(MutableDirectBuffer buffer) {
            return new StandingEncoder()
                    .wrapAndApplyHeader(buffer, 0, new MessageHeaderEncoder())
                    .worldId(worldId)
                    .term(term)
                    .followerAddress(followerAddress)
                    .engines(String.join(",", engines))
                    .limit();
        }
    }

    /** A follower's state, for its primary. */
    record Report(
            long followerId,
            int epoch,
            FollowerStage stage,
            boolean wantsHandover,
            int lastTick,
            String address,
            String reason)
            implements Notice {
        @Override
        public int encode(MutableDirectBuffer buffer) {
            return new ReportEncoder()
                    .wrapAndApplyHeader(buffer, 0, new MessageHeaderEncoder())
                    .followerId(followerId)
                    .epoch(epoch)
                    .stage(stage)
                    .wantsHandover((short) (wantsHandover ? 1 : 0))
                    .lastTick(lastTick)
                    .address(address)
                    .reason(shortened(reason))
                    .limit();
        }
    }

    /** A primary will not serve this epoch of a follower's. */
    record Dismissal(int epoch, boolean isFinal, String reason) implements Notice {
        @Override
        public int encode(MutableDirectBuffer buffer) {
            return new DismissalEncoder()
                    .wrapAndApplyHeader(buffer, 0, new MessageHeaderEncoder())
                    .epoch(epoch)
                    .isFinal((short) (isFinal ? 1 : 0))
                    .reason(shortened(reason))
                    .limit();
        }
    }
}
