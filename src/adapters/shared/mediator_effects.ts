// Buses that hand a message to the handler of its type: MediatR, Mediator, Wolverine, Nest's CQRS, Symfony's Messenger
// and their kin. https://github.com/jbogard/MediatR/wiki
import { among, type Effects } from "../../code/adapter/effects.ts";

const sends = among("Send SendAsync Publish InvokeAsync Dispatch DispatchAsync send execute dispatch handle ask");
const BUS = /mediat|sender|bus$|dispatcher|pipeline|gateway$/i;
const HANDLERS = "Handle HandleAsync handle execute Execute ExecuteAsync __invoke";

export const mediators: Effects = {
  does(step, outcome) {
    const { holder, name } = step;
    const [message] = step.isCall && sends(name) ? step.args : [];
    if (!message || !holder || !(BUS.test(holder.name) || holder.isA("IMediator ISender *Bus *BusInterface"))) return;
    const isCommandBus = /mediat|command|query/i.test(holder.name) && name !== "Publish";
    if (message.isOwn || isCommandBus) outcome.dispatches(message, HANDLERS);
  },
};
