/** @jsx h */
import { type ComponentChildren, h, useState } from "../preact.ts";

export interface Message {
  text: string;
  isError?: boolean;
}

/** The latest message, a way to set it, and a way to do work whose failure becomes it. */
export function useMessage() {
  const [message, setMessage] = useState<Message>();
  const attempt = (work: () => Promise<unknown>) => {
    setMessage(undefined);
    return work().catch((error: Error) => setMessage({ text: error.message, isError: true }));
  };
  return { message, setMessage, attempt };
}

export function Notice(
  { message, onDismiss, children }: { message?: Message; onDismiss?(): void; children?: ComponentChildren },
) {
  if (!message) return null;
  return (
    <div class="notice" role={message.isError ? "alert" : "status"}>
      <p>{message.text}</p>
      {children}
      {onDismiss && <button type="button" onClick={onDismiss}>Dismiss</button>}
    </div>
  );
}
