package io.throng.base.internal.memory;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a field whose object belongs to one connection, and is needed whenever that connection is served. A program that serves
 * thousands of connections follows these fields to find what to {@link Prefetch prefetch}. The mark changes nothing else.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.FIELD)
public @interface Hot {
    /** The jobs that need the object. */
    Job[] value() default {Job.RECEIVING, Job.SENDING};

    /** What a connection is being served for. */
    enum Job {
        /** Handling a datagram. */
        RECEIVING,
        /** Writing the packets of an ordinary tick. */
        SENDING,
        /** Writing a frame of the foreground or the midground, which not every tick has. */
        FRAME
    }
}
