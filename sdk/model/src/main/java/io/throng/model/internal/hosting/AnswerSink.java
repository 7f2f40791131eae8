package io.throng.model.internal.hosting;

import io.throng.model.CallRefusal;

/** Takes the outcome of a call that has an answer. It is given at most one outcome. */
public interface AnswerSink {
    /** For a call whose caller awaits no answer. */
    AnswerSink NONE = new AnswerSink() {
        @Override
        public void onAnswer(byte[] answer) {}

        @Override
        public void onRefused(CallRefusal reason) {}
    };

    void onAnswer(byte[] answer);

    void onRefused(CallRefusal reason);
}
