// A driver that takes what the UiAutomator2 driver takes, and hands it to the stand-in at STAND_IN.

import { env } from "node:process";

import { AndroidUiautomator2Driver } from "appium-uiautomator2-driver";
import { BaseDriver, JWProxy, validateExecuteMethodParams } from "appium/driver.js";

export class StubDriver extends BaseDriver {
  desiredCapConstraints = new AndroidUiautomator2Driver().desiredCapConstraints;

  async createSession(...args) {
    const session = await super.createSession(...args);
    const { hostname, port } = new URL(env.STAND_IN);
    this.standIn = new JWProxy({ server: hostname, port: Number(port), keepAlive: false });
    await this.standIn.command("/session", "POST", { capabilities: this.originalCaps });
    return session;
  }

  async deleteSession() {
    await this.standIn.command("", "DELETE");
    await super.deleteSession();
  }

  async updateSettings() {
    // The stand-in has none.
  }

  async execute(script, args) {
    const { required = [], optional = [] } = AndroidUiautomator2Driver.executeMethodMap[script].params;
    validateExecuteMethodParams(args, { required, optional });
    // The real driver drops an argument that it does not know, with only a line in its log.
    const unknown = Object.keys(args[0]).filter((name) => ![...required, ...optional].includes(name));
    if (unknown.length > 0) throw new Error(`${script} has no ${unknown}`);
    return await this.standIn.command("/execute/sync", "POST", { script, args });
  }

  canProxy = () => true;
  proxyActive = () => true;
  getProxyAvoidList = () => [["POST", /\/execute\/sync$/]];
  proxyReqRes = (request, response) => this.standIn.proxyReqRes(request, response);
}
