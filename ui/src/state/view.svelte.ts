// Which of the window's views is in front.

export const VIEWS = ["Mirror", "Review", "Train", "Rig", "Explore", "Suites"] as const;
export type ViewName = (typeof VIEWS)[number];

class View {
  current = $state<ViewName>("Mirror");
  readonly showsPhone = $derived(this.current === "Mirror" || this.current === "Rig");
}

export const view = new View();
